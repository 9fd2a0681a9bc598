// Covered pieces count in Coucou, so the levels are drawn apart: the base, then the others below.

view.spots = ({ position }) => {
  /** @type {Record<string, string>} */
  const looks = { ".": "hole", w: "white", b: "black", W: "white served", B: "black served" };
  const size = result.rules.size;
  const triangle = result.rules.board === "triangle";
  /**
   * How far a level of this side reaches below its centre.
   * @param {number} side
   */
  const depth = (side) => (side - 1) * (triangle ? Math.sqrt(0.75) / 3 : 0.5);
  /** @param {number} side */
  const height = (side) => depth(side) * (triangle ? 3 : 2);
  const gap = 0.5;
  let left = -((size - 1) * size / 2 + (size - 2) * gap) / 2;
  const centres = Array.from({ length: size }, (_, level) => {
    const side = size - level;
    if (level === 0) return { x: 0, y: -depth(side) };
    left += side + gap;
    return { x: left - gap - side / 2, y: 1 + gap + height(size - 1) - depth(side) };
  });
  return pyramidCells(position).map(({ level, name, sign, x, y }) => ({
    shape: "disc",
    x: x + centres[level].x,
    y: y + centres[level].y,
    look: looks[sign],
    name,
    text: name,
  }));
};

view.caption = ({ position }) => {
  const [cells, , white, black] = position.split(" ");
  const served = /[WB]/.test(cells) ? " A dotted ring marks a piece that served in a nest." : "";
  return `In reserve: White ${white}, Black ${black}.${served}`;
};
