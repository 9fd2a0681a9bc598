// A report's match, against the game that the page holds.

/** @type {Record<string, Verdict["value"]>} */
const OPPOSITE = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/**
 * By margin, then by distance, then in notation order.
 * @param {PageMove[]} moves
 */
function bestFirst(moves) {
  /** @param {Verdict} move */
  const merit = ({ value, distance }) => distance ? (value === "win" ? 1 : -1) / distance : 0;
  return moves.sort((a, b) =>
    (b.margin || 0) - (a.margin || 0) || merit(b) - merit(a) || (a.move < b.move ? -1 : 1));
}

/** @param {PageStep} step */
const choiceOf = ({ choice, move }) => choice ?? move;

/** @implements {MatchSource} */
class PageSource {
  /** @param {PageGame} game */
  constructor(game) {
    this.game = game;
    this.hasHints = !game.strategy;
    this.defaults = { hints: this.hasHints };
  }

  /**
   * The moves of a line that are legal, and the position after each number of them.
   * @param {string[]} names
   */
  walk(names) {
    const [played, positions] = [/** @type {PageMove[]} */ ([]), [this.game.root]];
    for (const name of names) {
      const move = this.game.moves(positions[played.length]).find((one) => one.move === name);
      if (!move) break;
      played.push(move);
      positions.push(move.next);
    }
    return { played, positions, moves: this.game.moves(positions[played.length]) };
  }

  /** @param {string[]} names */
  async line(names) {
    const { played, positions, moves } = this.walk(names);
    let isFirst = true;
    /** @type {MatchStep[]} */
    const steps = positions.map((position, ply) => {
      if (ply > 0 && !played[ply - 1].stays && !isForOne()) isFirst = !isFirst;
      const picture = this.game.picture(position);
      return { ...played[ply - 1], to_move: isFirst ? "first" : "second", picture };
    });
    const end = positions[played.length];
    Object.assign(steps[played.length], moves.length > 0
      // The order of merit would give the values away.
      ? { moves: [...new Set(moves.map(choiceOf))].sort(), throws: moves.filter((m) => m.choice) }
      : { result: this.game.verdict(end).value, ending: this.game.ending(end),
        score: this.game.score?.(end) });
    return steps;
  }

  /** @param {string[]} names */
  async reply(names) {
    const { moves } = this.walk(names);
    if (oddsGame()) return choiceOf(moves[0]);
    const best = moves.filter((move) =>
      verdictText(move) === verdictText(moves[0]) && move.distance === moves[0].distance);
    return best[Math.floor(Math.random() * best.length)].move;
  }

  /** @param {string[]} names */
  async hints(names) {
    const byChoice = new Map(this.walk(names).moves.map((move) => [choiceOf(move), move]));
    return { moves: [...byChoice].map(([move, step]) => ({ ...step, move })) };
  }

  /**
   * The first mistake.
   * @param {string[]} names
   */
  review(names) {
    if (this.game.strategy) return null;
    const { played, positions } = this.walk(names);
    if (oddsGame()) return oddsReview(played, positions.map((from) => this.game.moves(from)[0]));
    const ply = played.findIndex(({ value }, index) =>
      value !== this.game.verdict(positions[index]).value);
    if (ply < 0) return paragraph("The result never changed from the start.");
    const better = this.game.moves(positions[ply])[0];
    return paragraph(`The result changed at ply ${ply + 1}: `, code(names[ply]),
      " was played, and ", code(better.move),
      ` would have ${better.value === "win" ? "won" : "drawn"}.`);
  }
}

/**
 * The costliest mistake.
 * @param {PageMove[]} played
 * @param {PageMove[]} best What was best in each one's place.
 */
function oddsReview(played, best) {
  const costs = played.map((move, index) => oddsCost(move, best[index]));
  const worst = costs.indexOf(Math.max(...costs));
  if (!costs[worst]) return paragraph("No move was a mistake.");
  const ply = played.slice(0, worst).filter((step) => !step.awaits_move).length + 1;
  return paragraph(`The worst mistake was at ply ${ply}: `, code(choiceOf(played[worst])),
    ` left ${verdictText(played[worst])}, and `, code(choiceOf(best[worst])),
    ` would have kept ${verdictText(best[worst])}.`);
}

/** @param {PageGame} game */
function playExplanation({ strategy }) {
  if (oddsGame()) {
    return paragraph(!isForOne() && "The computer plays perfectly. ",
      oddsGame()?.has_chance && "The page throws the dice. ",
      "With hints, each cell shows what the best move that uses it is worth.");
  }
  if (strategy) {
    return paragraph(`The page holds a proved strategy for ${sideName(strategy)}. Take the other ` +
      "side and try to beat it, or take that side and be shown its move at each turn.");
  }
  return paragraph("The computer plays perfectly. ",
    valueBadge({ value: "win", distance: null }), " marks a cell that is part of a winning move, ",
    "and ", valueBadge({ value: "loss", distance: null }), " one whose moves all lose.");
}

/** @returns {Section | null} */
function playSection() {
  const game = view.game();
  if (!game || game.moves(game.root).length === 0) return null;
  const key = JSON.stringify([location.pathname, result.rules, result.position, game.strategy]);
  const match = new Match(new PageSource(game), key);
  return { id: "play", title: "Play", body: [playExplanation(game), match.view.element] };
}
