// What the moves played so far add to a position's picture.

/**
 * Rings on the cells that a move names, or else on the pieces that it changes.
 * @param {MatchStep} before
 * @param {MatchStep} after
 */
function lastMoveMarks({ picture: before }, { picture: after, move }) {
  const named = namedSpots([...before.spots, ...after.spots]);
  const { cells } = partsOf(move || "", [...named.keys()]);
  const added = spotsOf(after.spots.filter((spot) => !before.spots.includes(spot)));
  let spots = cells.flatMap(({ cell }) => named.get(cell) || []).filter(({ label }) => !label);
  if (spots.length === 0) spots = added.filter(({ layer }) => layer > 0);
  const marks = spots.map((spot) => outline(spot, "last-move"));
  if (spots.length === 2 && cells[1]?.sign === "-") {
    const [from, to] = spots.map(spotCentre);
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 36;
    const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    marks.push(svg("path", {
      class: "last-move", d: `M20 0H${tip}m-14 -11l14 11l-14 11`,
      transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    }));
  }
  return marks;
}

/**
 * Marks each spot that goes to the mover, such as a closed box, with its owner.
 * @param {MatchStep[]} steps Up to the one that is drawn.
 */
function ownerMarks(steps) {
  const initials = [sideName("first"), sideName("second")].map((name) => [...name][0]);
  const letters = initials[0] === initials[1] ? ["1", "2"] : initials;
  return steps[steps.length - 1].picture.spots.flatMap((number) => {
    const spot = gallery()[number];
    if (!spot.goes_to_mover) return [];
    const ply = steps.map(({ picture }) => picture.spots.includes(number)).lastIndexOf(false);
    if (ply < 0) return [];
    const { x, y } = spotCentre(spot);
    const seat = steps[ply].to_move;
    return [svg("g", { class: `owned ${seat}` }, outline(spot, ""),
      svg("text", { x, y: y + 22 }, letters[Number(seat === "second")]))];
  });
}
