// Draws shapes on a chessboard.

/**
 * One thing on the board, centred on (x, y). The unit is a cell, and y grows downwards. `look` has
 * classes of page.css, and an arrow's `turn` is in degrees clockwise from north.
 * @typedef {{x: number, y: number, shape: "disc" | "box" | "arrow" | "label", look?: string,
 *   width?: number, height?: number, turn?: number, text?: string, name?: string}} Spot
 */

/** @param {Spot} spot */
function spotShape({ shape, width = 0.9, height = width, turn = 0 }) {
  if (shape === "label") return null;
  if (shape === "disc") return svg("circle", { r: width / 2 });
  if (shape === "box") return svg("rect", { x: -width / 2, y: -height / 2, width, height });
  return svg("path", {
    d: "M0 -.52 L.42 .42 L-.42 .42 Z",
    transform: `rotate(${turn}) scale(${width})`,
  });
}

/**
 * @param {Spot[]} spots
 * @param {string} description For those who cannot see it.
 */
function drawArena(spots, description) {
  const viewBox = "-1.13 -7.7 8.83 8.83";
  return svg("svg",
    { class: "board arena", viewBox, role: "img", "aria-label": description },
    ...spots.map((spot) => svg("g", {
      class: `spot ${spot.shape} ${spot.look || ""}`, transform: `translate(${spot.x} ${spot.y})`,
    }, spotShape(spot), spot.text && svg("text", {}, spot.text))));
}

/**
 * The cells of a board with lettered files and numbered ranks, and those letters and numbers.
 * @param {number} size
 * @returns {Spot[]}
 */
function gridSpots(size) {
  /** @type {Spot[]} */
  const spots = [];
  for (let file = 0; file < size; ++file) {
    const letter = String.fromCharCode(97 + file);
    spots.push({ shape: "label", x: file, y: 0.78, width: 0.3, text: letter });
    spots.push({ shape: "label", x: -0.78, y: -file, width: 0.3, text: String(file + 1) });
    for (let rank = 0; rank < size; ++rank) {
      const look = (file + rank) % 2 ? "tile" : "tile shaded";
      spots.push({ shape: "box", x: file, y: -rank, width: 1, look, name: letter + (rank + 1) });
    }
  }
  return spots;
}

/**
 * Where gridSpots puts a cell such as "b3".
 * @param {string} cell
 */
const gridPlace = (cell) => ({ x: cell.charCodeAt(0) - 97, y: 1 - Number(cell.slice(1)) });
