// Where the cells of a pyramid are drawn, for the games that are played on one.

/**
 * Every cell, in the order of a position's text. `x` and `y` show the pyramid from above.
 * @param {string} position
 * @param {string} board
 */
function pyramidCells(position, board = result.rules.board) {
  const levels = position.split(" ")[0].split("/");
  const triangle = board === "triangle";
  return levels.flatMap((signs, level) => {
    const side = levels.length - level;
    const cells = [];
    for (let row = 0; row < side; ++row) {
      const length = triangle ? row + 1 : side;
      for (let column = 0; column < length; ++column) {
        cells.push({
          level,
          name: `${level + 1}${String.fromCharCode(97 + row)}${column + 1}`,
          x: column - (length - 1) / 2,
          y: triangle ? (row - 2 * (side - 1) / 3) * Math.sqrt(0.75) : row - (side - 1) / 2,
        });
      }
    }
    return cells.map((cell, index) => ({ ...cell, sign: signs[index] }));
  });
}
