// What the moves played so far add to a position's picture.

/**
 * Rings on the cells that a move names, or else on the pieces that it changes.
 * @param {MatchStep} before
 * @param {MatchStep} after
 */
function lastMoveMarks({ picture: before }, { picture: after, move, outcome, forced }) {
  const named = namedSpots([...before.spots, ...after.spots]);
  const { cells } = partsOf((outcome ? forced : move) || "", [...named.keys()]);
  /** @param {Picture} one @param {Picture} other */
  const piecesOnlyIn = (one, other) => spotsOf(one.spots.filter((n) => !other.spots.includes(n)))
    .filter(({ layer, label }) => layer > 0 && !label);
  let spots = cells.flatMap(({ cell }) => named.get(cell) || []).filter(({ label }) => !label);
  if (spots.length === 0) spots = piecesOnlyIn(after, before);
  if (spots.length === 0) spots = piecesOnlyIn(before, after);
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
 * @param {{picture: Picture, to_move: Seat}[]} steps Up to the one that is drawn.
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
