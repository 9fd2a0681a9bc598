// Any game file's board. The result has its layout, and each step's drawing shows what cells hold.

/** @typedef {{name: string, x: number, y: number, text_end: number}} LaidCell */

/** @param {{x: number, y: number}} place x counts half cells, and y lines of text. */
function laidAt({ x, y }) {
  return { x: x / 2, y: result.layout.kind === "hexagons" ? y * 0.87 : y };
}

/**
 * A piece whose letter says a colour has it. Others are light or dark by their case, or else by
 * their order.
 * @param {string} text
 */
function laidLook(text) {
  /** @type {Record<string, string>} */
  const colours = { w: "white", b: result.layout.pieces.includes("r") ? "blue" : "black", r: "red" };
  const { pieces } = result.layout;
  const letter = text[0];
  if (!pieces.includes(letter)) return "level2";
  if (pieces.length <= 4 && letter.toLowerCase() in colours) return colours[letter.toLowerCase()];
  const hasBothCases = pieces.includes(letter.toLowerCase()) && pieces.includes(letter.toUpperCase());
  if (hasBothCases && letter.toLowerCase() !== letter.toUpperCase()) {
    return letter === letter.toUpperCase() ? "white" : "black";
  }
  if (pieces.length === 1) return "level1";
  return ["black", "white", "yellow", "green", "red", "blue"][pieces.indexOf(letter) % 6];
}

/**
 * @param {LaidCell} cell
 * @param {string} text What it holds.
 * @returns {Spot[]}
 */
function laidCellSpots(cell, text) {
  const { kind } = result.layout;
  const place = laidAt(cell);
  const { name } = cell;
  const isEmpty = text === ".";
  if (kind === "edges") {
    const [width, height] = cell.y % 2 === 0 ? [1.7, 0.24] : [0.24, 1.7];
    return [{ shape: "box", ...place, width, height, name, look: isEmpty ? "tile" : "black" }];
  }
  /** @type {Spot} */
  const ground = kind === "grid"
    ? { shape: "box", ...place, width: 1, name, look: (place.x + place.y) % 2 ? "tile" : "tile shaded" }
    : { shape: "disc", ...place, name, look: "hole", text: kind === "graph" ? name : "" };
  if (isEmpty) return [ground];
  return [ground, { shape: "disc", ...place, width: 0.82, text, look: `${laidLook(text)} large` }];
}

/** @returns {Spot[]} */
function laidBackground() {
  const { cells, links, captions } = result.layout;
  /** @type {Spot[]} */
  const spots = [];
  for (const ends of links) {
    const [from, to] = ends.map((/** @type {number} */ cell) => laidAt(cells[cell]));
    const dots = Math.ceil(12 * Math.hypot(to.x - from.x, to.y - from.y));
    for (let dot = 0; dot < dots; ++dot) {
      const [x, y] = [from.x + (to.x - from.x) * dot / dots, from.y + (to.y - from.y) * dot / dots];
      spots.push({ shape: "disc", x, y, width: 0.03, look: "black" });
    }
  }
  for (const { x, y, text } of captions) {
    const place = laidAt({ x: x + (text.length - 1) / 2, y });
    spots.push(text === "+"
      ? { shape: "disc", ...place, width: 0.3, look: "standing" }
      : { shape: "label", ...place, width: 0.3 * text.length, height: 0.3, text });
  }
  return spots;
}

if (result.layout) {
  view.spots = ({ drawing }) => {
    const lines = drawing.split("\n");
    const { cells, cell_width: width } = result.layout;
    return laidBackground().concat(...cells.map((/** @type {LaidCell} */ cell) =>
      laidCellSpots(cell, lines[cell.y].slice(cell.text_end - width, cell.text_end).trim())));
  };
  // The counters follow the board.
  view.caption = ({ drawing }) => drawing.split("\n").filter((line) => /^[A-Za-z][\w -]*: /.test(line)).join("; ");
}
