// How a move is chosen by pressing the cells that its name holds.
//
// A press on an open cell chooses it, and plays the move if that leaves nothing else to say. A
// press on a chosen cell only lets it go. A move that the cells alone do not settle gets a button.

/** What the cell after a sign is for, unless the game says otherwise. */
const USUAL_PROMPTS = {
  "-": "where it goes", "*": "where it goes", x: "the piece to capture",
  "+": "another to go with it",
};

/**
 * The cells in a move's name, each once and with the text before it, and all the other text. Longer
 * names come first, so "a10" is not taken for "a1".
 * @param {string} move
 * @param {string[]} names
 */
function partsOf(move, names) {
  /** @type {{cell: string, sign: string}[]} */
  const cells = [];
  let [sign, other] = ["", ""];
  for (let rest = move; rest;) {
    const cell = names.filter((name) => rest.startsWith(name))
      .reduce((a, b) => b.length > a.length ? b : a, "");
    if (cell && !cells.some((part) => part.cell === cell)) {
      cells.push({ cell, sign });
      sign = "";
    } else {
      sign += cell || rest[0];
    }
    other += cell ? "" : rest[0];
    rest = rest.slice(cell.length || 1);
  }
  return { cells, ending: sign, anyOrder: other.includes("+") };
}

class MoveChoice {
  /**
   * @param {Picture} picture
   * @param {(ScoredMove | {move: string})[]} moves Best first, if they have values.
   * @param {string[]} chosen The cells pressed so far.
   */
  constructor(picture, moves, chosen = []) {
    const names = [...namedSpots(picture.spots).keys()];
    this.chosen = chosen;
    this.all = moves.map((move) => ({
      name: move.move, verdict: "value" in move ? move : undefined, ...partsOf(move.move, names),
    }));
  }

  /**
   * The moves that go on from these cells, each with the cells that may come next.
   * @param {string[]} pressed
   */
  movesWith(pressed = this.chosen) {
    return this.all.flatMap((move) => {
      const rest = [...move.cells];
      for (const cell of pressed) {
        const place = rest.findIndex((part) => part.cell === cell);
        if (place < 0 || (place > 0 && !move.anyOrder)) return [];
        rest.splice(place, 1);
      }
      const next = move.anyOrder ? rest.map(({ cell }) => ({ cell, sign: "+" })) : rest.slice(0, 1);
      return [{ ...move, next }];
    });
  }

  /** The moves that need no further cell. */
  wholeMoves() {
    return this.movesWith().filter(({ next }) => next.length === 0);
  }

  /** Each cell that may come next, with the value of the best move that uses it. */
  openCells() {
    /** @type {Map<string, Verdict | undefined>} */
    const open = new Map();
    for (const { next, verdict } of this.movesWith()) {
      for (const { cell } of next) if (!open.has(cell)) open.set(cell, verdict);
    }
    return open;
  }

  /** What the next press can be for. */
  purposes() {
    /** @type {Record<string, string>} */
    const prompts = { ...USUAL_PROMPTS, ...result.about.prompts };
    const signs = this.movesWith().flatMap(({ next }) => next.map(({ sign }) => sign));
    return [...new Set(signs.map((sign) => prompts[sign] || "the move's next cell"))];
  }

  /**
   * Returns the move that the press plays, if it plays one.
   * @param {string} cell
   */
  press(cell) {
    if (this.chosen.includes(cell)) {
      this.chosen = this.chosen.slice(0, this.chosen.indexOf(cell));
      return null;
    }
    this.chosen = [...this.chosen, cell];
    const [only, other] = this.movesWith();
    // "c3-off" must be asked for in words, since a press on c3 looks like picking the piece up.
    return !other && only.next.length === 0 && !/\W\w/.test(only.ending) ? only.name : null;
  }
}
