// The embedded table. It lists the legal moves of one position in each class, and the symmetries
// carry them to the class's other positions. A position or a move is one bit for each cell.

/** @typedef {ScoredMove & {cells: number}} TableMove */

/**
 * The inverse of packed_set in report.cpp.
 * @param {string} text
 */
function unpackedSet(text) {
  const numbers = [];
  let number = -1;
  for (const sign of text) {
    number += sign === "+" ? 26 : sign.charCodeAt(0) - 96;
    if (sign !== "+") numbers.push(number);
  }
  return numbers;
}

class FourmiTable {
  /**
   * @param {object} data
   * @param {number[][]} data.symmetries Where each takes each cell.
   * @param {{name: string, cells: number}[]} data.moves
   * @param {[number, number, number, string][]} data.classes
   *   A position, 1 for a win or 0 for a loss, the distance, and its moves as a packed set.
   */
  constructor(data) {
    this.data = data;
    this.rows = new Map(data.classes.map((row) => [row[0], row]));
    this.names = new Map(data.moves.map(({ name, cells }) => [cells, name]));
  }

  /**
   * The position's class, and the symmetry that takes it there.
   * @param {number} position
   */
  find(position) {
    for (const symmetry of this.data.symmetries) {
      const image = symmetry.reduce((bits, to, from) => bits | (position >> from & 1) << to, 0);
      const row = this.rows.get(image);
      if (row) return { row, symmetry };
    }
    throw new Error(`the table has no position ${position}`);
  }

  /**
   * For the player to move.
   * @param {number} position
   */
  wins(position) {
    return this.find(position).row[1] === 1;
  }

  /**
   * Best first, then in notation order. A finished game has none.
   * @param {number} position
   * @returns {TableMove[]}
   */
  moves(position) {
    const { row, symmetry } = this.find(position);
    const moves = unpackedSet(row[3]).map((index) => {
      const image = this.data.moves[index].cells;
      const cells = symmetry.reduce((bits, to, from) => bits | (image >> to & 1) << from, 0);
      const [, nextWins, distance] = this.find(position ^ cells).row;
      /** @type {"win" | "loss"} */
      const value = nextWins ? "loss" : "win";
      return { move: this.names.get(cells) || "", cells, value, distance: distance + 1 };
    });
    /** @param {{value: string, distance: number}} move */
    const merit = ({ value, distance }) => (value === "win" ? 1 : -1) / distance;
    return moves.sort((a, b) => merit(b) - merit(a) || (a.move < b.move ? -1 : 1));
  }
}
