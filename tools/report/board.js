// Draws a board from its spots, with values and buttons on it.

/** @param {Spot} spot */
function spotSize(spot) {
  const width = spot.width || 0.9;
  return { width, height: spot.height || width };
}

/** @param {Spot} spot */
function spotShape(spot) {
  const { width, height } = spotSize(spot);
  if (spot.shape === "label") return null;
  if (spot.shape === "disc") return svg("circle", { r: width / 2 });
  if (spot.shape === "box") return svg("rect", { x: -width / 2, y: -height / 2, width, height });
  return svg("path", {
    d: "M0 -.52 L.42 .42 L-.42 .42 Z",
    transform: `rotate(${spot.turn || 0}) scale(${width})`,
  });
}

/**
 * @param {Spot} spot
 * @param {Mark} mark
 */
function drawSpot(spot, { press, label, selected, verdict }) {
  const group = svg("g", {
    class: `spot ${spot.shape} ${spot.look || ""}`,
    transform: `translate(${spot.x} ${spot.y})`,
    "data-cell": spot.name,
  }, spotShape(spot), spot.text && svg("text", { y: verdict && -0.15 }, spot.text));
  if (!press) return group;
  filled(group, { role: "button", tabindex: 0, "aria-label": label, "aria-pressed": !!selected },
    [...group.childNodes]);
  group.addEventListener("click", press);
  group.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  });
  return group;
}

/**
 * @param {Spot} spot
 * @param {Verdict} verdict
 */
function drawValue(spot, { value }) {
  const shapes = {
    win: () => svg("circle", { r: 0.17 }),
    unknown: () => svg("circle", { r: 0.16 }),
    loss: () => svg("rect", { x: -0.15, y: -0.15, width: 0.3, height: 0.3 }),
    draw: () => svg("path", { d: "M0 -.21 L.21 0 L0 .21 L-.21 0 Z" }),
  };
  // Clear of the spot's text, and of a piece that stands on it.
  const offsets = { box: [0.27, 0.27], label: [0, 0.25], disc: [0, 0.14], arrow: [0, 0] };
  const [right, down] = offsets[spot.shape];
  const place = `translate(${spot.x + right} ${spot.y + down})`;
  return svg("g", { class: `value ${value}`, transform: place },
    shapes[value](), svg("text", {}, VALUE_LETTERS[value]));
}

/**
 * @param {Spot[]} spots
 * @param {string} description For those who cannot see it.
 * @param {Map<string, Mark>} marks By cell name.
 */
function drawBoard(spots, description, marks = new Map()) {
  const margin = 0.2;
  /** @param {"x" | "y"} axis @param {"width" | "height"} side */
  const span = (axis, side) => {
    const least = Math.min(...spots.map((spot) => spot[axis] - spotSize(spot)[side] / 2));
    const most = Math.max(...spots.map((spot) => spot[axis] + spotSize(spot)[side] / 2));
    return [least - margin, most - least + 2 * margin];
  };
  const [left, width] = span("x", "width");
  const [top, height] = span("y", "height");
  /** @param {Spot} spot */
  const markOf = (spot) => marks.get(spot.name || "") || {};
  return svg("svg", {
    class: "board",
    viewBox: `${left} ${top} ${width} ${height}`,
    style: `max-height: min(${Math.min(28, 6.5 * height)}rem, 75vh)`,
    role: [...marks.values()].some((mark) => mark.press) ? "group" : "img",
    "aria-label": description,
  }, ...spots.map((spot) => drawSpot(spot, markOf(spot))), ...spots.map((spot) => {
    const { verdict } = markOf(spot);
    return verdict && drawValue(spot, verdict);
  }));
}

/**
 * A position, as its game's script draws it, or else as text.
 * @param {Step} step
 * @param {Map<string, Mark>} [marks]
 */
function boardFigure(step, marks) {
  const board = view.spots
    ? drawBoard(view.spots(step), `The position ${step.position}`, marks)
    : step.drawing && html("pre", { class: "board", tabindex: 0 }, step.drawing);
  return html("figure", {}, board, html("figcaption", {},
    view.caption && html("div", {}, view.caption(step)), code(step.position)));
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
