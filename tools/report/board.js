// Puts a picture together from the gallery's spots, with marks, values and buttons on it.

/** @returns {GallerySpot[]} */
const gallery = () => result.gallery;

/** @param {GallerySpot} spot */
const spotCentre = ({ box }) => ({ x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2 });

/**
 * In the order in which they are drawn.
 * @param {number[]} numbers
 */
const spotsOf = (numbers) =>
  numbers.map((number) => gallery()[number]).sort((a, b) => a.layer - b.layer);

/**
 * The spot to press or mark for each name: the whole cell if it shows, and else its piece.
 * @param {number[]} numbers
 */
function namedSpots(numbers) {
  /** @type {Map<string, GallerySpot>} */
  const named = new Map();
  for (const spot of spotsOf(numbers)) {
    if (spot.name && (!named.has(spot.name) || named.get(spot.name)?.unseen)) {
      named.set(spot.name, spot);
    }
  }
  return named;
}

/**
 * Only for markup that the program wrote, in which users' text is escaped.
 * @param {string} markup
 */
function parsedSvg(markup) {
  const parsed = new DOMParser().parseFromString(`<svg>${markup}</svg>`, "text/html");
  return [...parsed.body.children[0].children];
}

/**
 * A spot's own shape, so that neighbours never overlap.
 * @param {GallerySpot} spot
 * @param {string} look Classes of page.css.
 */
function outline({ box: [left, top, right, bottom], round, hexagon }, look) {
  const [width, height] = [right - left, bottom - top];
  if (!hexagon) {
    return svg("rect", { class: look, x: left, y: top, width, height, rx: round ? width / 2 : 4 });
  }
  const [middle, high, low] = [left + width / 2, top + height / 4, bottom - height / 4];
  return svg("path", {
    class: look,
    d: `M${middle} ${top}L${right} ${high}V${low}L${middle} ${bottom}L${left} ${low}V${high}Z`,
  });
}

/**
 * @param {Verdict} verdict
 * @param {{x: number, y: number}} place
 */
function drawValue(verdict, { x, y }) {
  const { value, best } = verdict;
  const transform = `translate(${x} ${y})`;
  if (oddsOf(verdict)) {
    return svg("g", { class: `value odds ${best ? "best" : ""}`, transform }, ...drawOdds(verdict));
  }
  /** @type {Record<string, () => Element>} */
  const shapes = {
    win: () => svg("circle", { r: 17 }),
    unknown: () => svg("circle", { r: 16 }),
    loss: () => svg("rect", { x: -15, y: -15, width: 30, height: 30 }),
    draw: () => svg("path", { d: "M0 -21 L21 0 L0 21 L-21 0 Z" }),
  };
  return svg("g", { class: `value ${value}`, transform },
    shapes[value](), svg("text", { y: 7 }, VALUE_LETTERS[value]));
}

/**
 * A place on each spot for its value: below its name if there is room, and clear of the others.
 * @param {GallerySpot[]} spots
 */
function valuePlaces(spots) {
  /** @param {GallerySpot} spot */
  const area = ({ box }) => (box[2] - box[0]) * (box[3] - box[1]);
  /** @type {Map<GallerySpot, {x: number, y: number}>} */
  const places = new Map();
  for (const spot of [...spots].sort((a, b) => area(a) - area(b))) {
    const { x, y } = spotCentre(spot);
    const down = Math.max(0, Math.min(28, spot.box[3] - y - 15));
    const tried = [y + down, y, y - down].map((height) => ({ x, y: height }));
    const taken = [...places.values()];
    places.set(spot, tried.find((one) =>
      taken.every((other) => Math.hypot(one.x - other.x, one.y - other.y) >= 36)) || tried[1]);
  }
  return places;
}

/**
 * @param {string} name
 * @param {GallerySpot} spot
 * @param {Mark} mark
 * @param {number} floor Where the board ends. A label stands for the column beneath it.
 */
function drawButton(name, spot, { press, label, look }, floor) {
  if (!press) return null;
  const area = spot.label ? { ...spot, box: [...spot.box.slice(0, 3), floor] } : spot;
  const shape = filled(outline(area, `cell ${look || ""} ${spot.unseen ? "target" : ""}`), {
    "data-cell": name, role: "button", tabindex: 0, "aria-label": label,
    "aria-pressed": look === "chosen",
  }, []);
  shape.addEventListener("click", (event) => press(event));
  shape.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) press(event);
  });
  return shape;
}

/**
 * The texts of the spots that nothing covers, to draw again over a move's rings.
 * @param {GallerySpot[]} spots
 * @param {Element[]} drawn One element for each.
 */
function textsOnTop(spots, drawn) {
  return spots.flatMap((spot, index) => {
    const { x, y } = spotCentre(spot);
    const fill = drawn[index].firstElementChild?.getAttribute("fill");
    if (!spot.name || spot.label || !fill || !drawn[index].querySelector("text")) return [];
    const isCovered = spots.slice(index + 1).some((other) => {
      const centre = spotCentre(other);
      const reach = Math.min(other.box[2] - other.box[0], other.box[3] - other.box[1]) / 2;
      return Math.hypot(centre.x - x, centre.y - y) < reach + 12;
    });
    if (isCovered) return [];
    const copy = /** @type {Element} */ (drawn[index].cloneNode(true));
    return [filled(copy, { class: "on-top", style: `--halo: ${fill}` },
      [...copy.querySelectorAll("text")])];
  });
}

/**
 * @param {Picture} picture
 * @param {Map<string, Mark>} marks By cell name.
 * @param {Element[]} overlay Drawn over the pieces.
 */
function drawBoard(picture, marks = new Map(), overlay = []) {
  const margin = 20;
  const spots = spotsOf(picture.spots);
  /** @param {number} side */
  const edges = (side) => spots.map(({ box }) => box[side]);
  const [left, top] = [0, 1].map((side) => Math.min(...edges(side)) - margin);
  const [right, bottom] = [2, 3].map((side) => Math.max(...edges(side)) + margin);
  const seen = spots.filter((spot) => spot.svg);
  const drawn = parsedSvg(seen.map((spot) => spot.svg).join(""));
  const rings = [...parsedSvg(picture.marks || ""), ...overlay];
  const named = [...namedSpots(picture.spots)].filter(([name]) => marks.has(name))
    .sort(([, a], [, b]) => Number(!!a.unseen) - Number(!!b.unseen) || a.layer - b.layer);
  const places = valuePlaces(named.map(([, spot]) => spot));
  // A value may lie over another cell, so it takes the press for its own.
  const values = named.map(([name, spot]) => {
    const { verdict, press } = marks.get(name) || {};
    if (!verdict) return null;
    const value = drawValue(verdict, places.get(spot) || spotCentre(spot));
    value.setAttribute("data-value-of", name);
    if (press) value.addEventListener("click", press);
    return value;
  });
  return svg("svg", {
    class: "board",
    viewBox: `${left} ${top} ${right - left} ${bottom - top}`,
    style: `max-height: min(${Math.min(36, 0.075 * (bottom - top))}rem, 75vh)`,
    role: [...marks.values()].some((mark) => mark.press) ? "group" : "img",
    "aria-label": picture.description,
  }, svg("g", {}, ...drawn), ...rings, ...rings.length > 0 ? textsOnTop(seen, drawn) : [],
  ...named.map(([name, spot]) => drawButton(name, spot, marks.get(name) || {}, bottom - margin)),
  ...values);
}

/**
 * @param {Picture} picture
 * @param {Child} caption
 * @param {Map<string, Mark>} [marks]
 * @param {Element[]} [overlay]
 */
function pictureFigure(picture, caption, marks, overlay) {
  return html("figure", {}, drawBoard(picture, marks, overlay),
    html("figcaption", {}, caption, picture.caption && html("div", {}, picture.caption)));
}

/**
 * @param {{picture: Picture, position: string}} step
 * @param {Map<string, Mark>} [marks]
 */
const boardFigure = (step, marks) => pictureFigure(step.picture, code(step.position), marks);

/** What each kind of piece is, and how to read the board. */
function boardKey() {
  /** @type {{key?: {svg: string, meaning: string}[], legend?: string}} */
  const { key = [], legend } = result.about;
  return html("div", { class: "key note" }, ...key.map((entry) =>
    html("span", {}, ...parsedSvg(entry.svg), entry.meaning)), legend && html("div", {}, legend));
}
