/**
 * A block such as "c1c2:y", with what it carries.
 * @param {string} text
 * @returns {Spot[]}
 */
function blockSpots(text) {
  const places = (text.match(/[a-h]\d/g) || []).map(gridPlace);
  const [one, other] = [places[0], places[places.length - 1]];
  const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
  /** @type {Spot[]} */
  const spots = [{
    shape: "box",
    ...middle,
    width: Math.abs(one.x - other.x) + 0.76,
    height: Math.abs(one.y - other.y) + 0.76,
    look: places.length === 1 ? "standing large" : "lying large",
    text: text.endsWith("*") ? "*" : "",
  }];
  const side = text.split(":")[1];
  if (side) {
    const look = side === "b" ? "blue" : "yellow";
    spots.push({ shape: "disc", ...middle, width: 0.5, look, text: side.toUpperCase() });
  }
  return spots;
}

view.spots = ({ position }) => {
  const fields = position.split(" ");
  const inSetup = fields[0] === "setup";
  const blocks = fields[inSetup ? 1 : 0].split(",").filter((block) => block !== "-");
  const spots = [...gridSpots(result.rules.size), ...blocks.flatMap(blockSpots)];
  if (inSetup) return spots;
  ["blue", "yellow"].forEach((look, side) => {
    for (const corner of fields[2 + side].match(/[a-h]\d/g) || []) {
      const { x, y } = gridPlace(corner);
      spots.push({
        shape: "disc",
        x: x + (side ? 0.33 : -0.33),
        y: y - 0.33,
        width: 0.28,
        look: `${look} small`,
        text: look[0].toUpperCase(),
      });
    }
  });
  return spots;
};

view.caption = () => "Dark blocks stand and light ones lie; * was just moved. Large discs are " +
  "Blue's and Yellow's pawns, and small ones their tokens.";
