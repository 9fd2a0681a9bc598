// The game that the page holds, as playable_writer.hpp describes it: a table, or one strategy.

/** @typedef {{node: number, spots: number[]}} PlayablePosition */

/**
 * @param {number} number As playable_json.cpp writes odds.
 * @returns {Verdict}
 */
function oddsVerdict(number) {
  const { key, has_chance: hasChance } = /** @type {OddsGame} */ (oddsGame());
  const figure = Math.floor((number - 1) / 2) / (number % 2 ? 10000 : -10000);
  if (key === "expected_turns" && !hasChance) {
    return number ? { value: "win", distance: figure } : { value: "loss", distance: null };
  }
  const bounds = { low: figure, high: figure, infinite: !number };
  return { value: "chance", distance: null, [key]: bounds };
}

/**
 * The others come by how far their odds are from the best one's.
 * @param {PageMove[]} moves
 */
function bestOddsFirst(moves) {
  const best = moves.find((move) => move.best) || moves[0];
  /** @param {PageMove} move */
  const rank = (move) => move.best ? -1 : oddsCost(move, best);
  return moves.sort((a, b) => rank(a) - rank(b));
}

/** @param {Verdict} move @param {Verdict} best */
function oddsCost(move, best) {
  /** @param {Verdict} verdict */
  const figure = (verdict) => oddsOf(verdict)?.infinite || verdict.value === "loss"
    ? Number.MAX_VALUE : oddsOf(verdict)?.low ?? verdict.distance ?? 0;
  return Math.abs(figure(move) - figure(best));
}

/** @implements {PageGame} */
class PlayableGame {
  /**
   * @param {{spots: number[], captions: [string, string, number?][], steps: PageStep[],
   *   changes: [number, number[]][], nodes: string, strategy?: Seat}} data
   */
  constructor(data) {
    this.data = data;
    this.strategy = data.strategy;
    this.root = { node: 0, spots: data.spots };
    /** @type {{caption: number, outcome: number, numbers: number[], links: number[][]}[]} */
    this.nodes = [];
    let at = 0;
    const next = () => {
      let [number, unit] = [0, 1];
      for (; data.nodes[at] >= "^"; unit *= 32) number += unit * (data.nodes.charCodeAt(at++) - 94);
      return number + unit * (data.nodes.charCodeAt(at++) - 35);
    };
    for (let nextNew = 1; at < data.nodes.length;) {
      const [caption, outcome] = [next(), next()];
      const numbers = Array.from({ length: next() }, next);
      const links = Array.from({ length: next() }, () => {
        const [change, back] = [next(), next()];
        return [change, back === 0 ? nextNew++ : nextNew - back];
      });
      this.nodes.push({ caption, outcome, numbers, links });
    }
  }

  /**
   * @param {PlayablePosition} position
   * @returns {Verdict}
   */
  verdict({ node }) {
    const { outcome, numbers: [lead = 0] } = this.nodes[node];
    if (outcome < 2) return { value: outcome ? "draw" : "unknown", distance: null };
    const distance = (outcome >> 1) - 1;
    return outcome % 2 ? { value: "win", distance, margin: lead }
      : { value: "loss", distance, margin: -lead };
  }

  /**
   * @param {PlayablePosition} position
   * @returns {PageMove[]}
   */
  moves({ node, spots }) {
    const { links, numbers: [best, ...odds] } = this.nodes[node];
    const steps = links.map(([change, target]) => {
      const [step, changed] = this.data.changes[change];
      const next = {
        node: target,
        spots: [...spots, ...changed].sort((a, b) => a - b)
          .filter((spot) => spots.includes(spot) !== changed.includes(spot)),
      };
      return { ...this.data.steps[step], next };
    });
    if (!oddsGame()) return bestFirst(steps.map((step) => ({ ...step, ...this.worth(step) })));
    const choices = [...new Set(steps.map(choiceOf))];
    return bestOddsFirst(steps.map((step) => {
      const place = choices.indexOf(choiceOf(step));
      return { ...step, ...oddsVerdict(odds[place]), best: place === best };
    }));
  }

  /**
   * For the player who takes the step.
   * @param {{next: PlayablePosition, stays?: boolean}} step
   * @returns {Verdict}
   */
  worth({ next, stays }) {
    const { value, distance, margin } = this.verdict(next);
    return {
      value: stays ? value : OPPOSITE[value],
      distance: distance === null ? null : distance + 1, margin: (margin || 0) * (stays ? 1 : -1),
    };
  }

  /**
   * @param {PlayablePosition} position
   * @returns {Picture}
   */
  picture({ node, spots }) {
    const [caption] = this.data.captions[this.nodes[node].caption];
    return { spots, caption, description: "The board" };
  }

  /** @param {PlayablePosition} position */
  ending({ node }) {
    return this.data.captions[this.nodes[node].caption][1];
  }

  /** @param {PlayablePosition} position */
  score({ node }) {
    return this.data.captions[this.nodes[node].caption][2];
  }
}
