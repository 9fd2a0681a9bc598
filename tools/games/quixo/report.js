view.spots = ({ position }) => {
  /** @type {Record<string, string>} */
  const looks = { x: "black large", o: "white large" };
  const rows = position.split(" ")[0].split("/").reverse();
  const spots = gridSpots(rows.length);
  rows.forEach((cubes, row) => [...cubes].forEach((sign, file) => {
    if (sign === ".") return;
    spots.push({
      shape: "box", x: file, y: -row, width: 0.8, look: looks[sign], text: sign.toUpperCase(),
    });
  }));
  return spots;
};
