// The game that the page holds, as playable_json.cpp writes it: a whole table, or one strategy.

/** @typedef {{node: number, spots: number[]}} PlayablePosition */

/** @implements {PageGame} */
class PlayableGame {
  /**
   * @param {{spots: number[], captions: [string, string][],
   *   changes: [string, boolean, number[]][], nodes: string, strategy?: Seat,
   *   scores?: boolean}} data
   */
  constructor(data) {
    this.data = data;
    this.strategy = data.strategy;
    this.root = { node: 0, spots: data.spots };
    /** @type {{caption: number, outcome: number, lead: number, links: number[][]}[]} */
    this.nodes = [];
    let at = 0;
    const next = () => {
      let [number, unit] = [0, 1];
      for (; data.nodes[at] >= "^"; unit *= 32) number += unit * (data.nodes.charCodeAt(at++) - 94);
      return number + unit * (data.nodes.charCodeAt(at++) - 35);
    };
    for (let nextNew = 1; at < data.nodes.length;) {
      const [caption, outcome, lead, count] = [next(), next(), data.scores ? next() : 0, next()];
      const links = Array.from({ length: count }, () => {
        const [change, back] = [next(), next()];
        return [change, back === 0 ? nextNew++ : nextNew - back];
      });
      this.nodes.push({ caption, outcome, lead, links });
    }
  }

  /**
   * @param {PlayablePosition} position
   * @returns {Verdict}
   */
  verdict({ node }) {
    const { outcome, lead } = this.nodes[node];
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
    return bestFirst(this.nodes[node].links.map(([change, target]) => {
      const [move, stays, changed] = this.data.changes[change];
      const next = {
        node: target,
        spots: [...spots, ...changed].sort((a, b) => a - b)
          .filter((spot) => spots.includes(spot) !== changed.includes(spot)),
      };
      const { value, distance, margin } = this.verdict(next);
      return {
        move, stays, next, value: stays ? value : OPPOSITE[value],
        distance: distance === null ? null : distance + 1, margin: (margin || 0) * (stays ? 1 : -1),
      };
    }));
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
}
