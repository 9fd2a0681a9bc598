// The embedded table. It lists the legal moves of one position in each class, and the symmetries
// carry them to the class's other positions. A position or a move is one bit for each cell.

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

/** @implements {PageGame} */
class FourmiTable {
  /**
   * @param {object} data
   * @param {number} data.root
   * @param {{board: number[], pieces: number[][]}} data.spots For each cell: its piece when free
   *   and when covered, and the cells that cover it.
   * @param {number[][]} data.symmetries Where each takes each cell.
   * @param {{name: string, cells: number}[]} data.moves
   * @param {[number, number, number, string][]} data.classes
   *   A position, 1 for a win or 0 for a loss, the distance, and its moves as a packed set.
   */
  constructor(data) {
    this.data = data;
    this.root = data.root;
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
   * @param {number} position
   * @returns {Verdict}
   */
  verdict(position) {
    const [, wins, distance] = this.find(position).row;
    return { value: wins ? "win" : "loss", distance };
  }

  /**
   * @param {number} position
   * @returns {PageMove[]}
   */
  moves(position) {
    const { row, symmetry } = this.find(position);
    return bestFirst(unpackedSet(row[3]).map((index) => {
      const image = this.data.moves[index].cells;
      const cells = symmetry.reduce((bits, to, from) => bits | (image >> to & 1) << from, 0);
      const { value, distance } = this.verdict(position ^ cells);
      return {
        move: this.names.get(cells) || "", next: position ^ cells, stays: false,
        value: OPPOSITE[value], distance: Number(distance) + 1,
      };
    }));
  }

  /**
   * @param {number} position
   * @returns {Picture}
   */
  picture(position) {
    const { board, pieces } = this.data.spots;
    const shown = pieces.flatMap(([free, covered, covers], cell) =>
      position >> cell & 1 ? [position & covers ? covered : free] : []);
    return { spots: [...board, ...shown], description: "The pyramid" };
  }

  ending() {
    return "the last piece was taken";
  }
}

if (result.table) view.game = () => new FourmiTable(result.table);
