// A position is only the columns played, so the stones are read off the game's own drawing.

view.spots = ({ drawing }) => {
  /** @type {Record<string, string>} */
  const looks = { ".": "hole", X: "black large", O: "white large" };
  const { columns: width, rows: height } = result.rules;
  const signs = drawing.replace(/[^.XO]/g, "");
  /** @type {Spot[]} */
  const spots = [];
  for (let x = 0; x < width; ++x) {
    spots.push({ shape: "label", x, y: -1.15, text: String(x + 1), name: String(x + 1) });
    for (let y = 0; y < height; ++y) {
      const sign = signs[y * width + x];
      spots.push({ shape: "disc", x, y, look: looks[sign], text: sign.replace(".", "") });
    }
  }
  return spots;
};
