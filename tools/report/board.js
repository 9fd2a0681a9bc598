// Puts a picture together from the gallery's spots, with values and buttons on it.

/** @returns {GallerySpot[]} */
const gallery = () => result.gallery;

/** @param {GallerySpot} spot */
const spotCentre = ({ box }) => ({ x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2 });

/**
 * The spots that can be pressed or marked: the topmost of each name.
 * @param {number[]} numbers
 */
function namedSpots(numbers) {
  const spots = numbers.map((number) => gallery()[number]).sort((a, b) => a.layer - b.layer);
  return new Map(spots.flatMap((spot) => spot.name ? [[spot.name, spot]] : []));
}

/**
 * The names in a move, in order. Longer names come first, so "a10" is not taken for "a1".
 * @param {string} move
 * @param {string[]} names
 */
function cellsOf(move, names) {
  const cells = [];
  for (let rest = move; rest;) {
    const longest = names.filter((name) => rest.startsWith(name))
      .reduce((a, b) => b.length > a.length ? b : a, "");
    if (longest) cells.push(longest);
    rest = rest.slice(longest.length || 1);
  }
  return cells;
}

/**
 * @param {string} name
 * @param {GallerySpot} spot
 * @param {Mark} mark
 */
function drawButton(name, spot, { press, label, selected }) {
  if (!press) return null;
  const [left, top, right, bottom] = spot.box;
  const [width, height] = [right - left, bottom - top];
  const shape = svg("rect", {
    x: left, y: top, width, height, rx: spot.round ? width / 2 : 4,
    class: spot.unseen ? "cell target" : "cell", "data-cell": name,
    role: "button", tabindex: 0, "aria-label": label, "aria-pressed": !!selected,
  });
  shape.addEventListener("click", (event) => press(event));
  shape.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) press(event);
  });
  return shape;
}

/**
 * @param {GallerySpot} spot
 * @param {Verdict} verdict
 */
function drawValue(spot, { value }) {
  const shapes = {
    win: () => svg("circle", { r: 17 }),
    unknown: () => svg("circle", { r: 16 }),
    loss: () => svg("rect", { x: -15, y: -15, width: 30, height: 30 }),
    draw: () => svg("path", { d: "M0 -21 L21 0 L0 21 L-21 0 Z" }),
  };
  // Below the spot's name.
  const { x, y } = spotCentre(spot);
  return svg("g", { class: `value ${value}`, transform: `translate(${x} ${y + 28})` },
    shapes[value](), svg("text", { y: 7 }, VALUE_LETTERS[value]));
}

/**
 * @param {Picture} picture
 * @param {Map<string, Mark>} marks By cell name.
 */
function drawBoard(picture, marks = new Map()) {
  const margin = 20;
  const spots = picture.spots.map((number) => gallery()[number]).sort((a, b) => a.layer - b.layer);
  /** @param {number} side */
  const edges = (side) => spots.map(({ box }) => box[side]);
  const [left, top] = [0, 1].map((side) => Math.min(...edges(side)) - margin);
  const [right, bottom] = [2, 3].map((side) => Math.max(...edges(side)) + margin);
  // The program wrote this markup, with users' text escaped.
  const markup = spots.map((spot) => spot.svg).join("") + (picture.marks || "");
  const parsed = new DOMParser().parseFromString(`<svg>${markup}</svg>`, "text/html");
  const drawn = svg("g");
  drawn.append(...parsed.body.children[0].children);
  const named = [...namedSpots(picture.spots)].filter(([name]) => marks.has(name))
    .sort(([, a], [, b]) => Number(!!a.unseen) - Number(!!b.unseen) || a.layer - b.layer);
  return svg("svg", {
    class: "board",
    viewBox: `${left} ${top} ${right - left} ${bottom - top}`,
    style: `max-height: min(${Math.min(28, 0.065 * (bottom - top))}rem, 75vh)`,
    role: [...marks.values()].some((mark) => mark.press) ? "group" : "img",
    "aria-label": picture.description,
  }, drawn, ...named.map(([name, spot]) => drawButton(name, spot, marks.get(name) || {})),
  ...named.map(([name, spot]) => {
    const { verdict } = marks.get(name) || {};
    return verdict && drawValue(spot, verdict);
  }));
}

/**
 * @param {Picture} picture
 * @param {Child} caption
 * @param {Map<string, Mark>} [marks]
 */
function pictureFigure(picture, caption, marks) {
  return html("figure", {}, drawBoard(picture, marks),
    html("figcaption", {}, caption, picture.caption && html("div", {}, picture.caption)));
}

/**
 * @param {Step} step
 * @param {Map<string, Mark>} [marks]
 */
const boardFigure = (step, marks) => pictureFigure(step.picture, code(step.position), marks);
