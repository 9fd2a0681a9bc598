// Fourmi's pyramid from above, where every free piece shows, and the evidence for its claims.

/**
 * @param {string} position
 * @param {Map<string, Mark>} marks An empty cell above the base is drawn only if it has one.
 * @param {string} [board]
 * @returns {Spot[]}
 */
function fourmiSpots(position, marks = new Map(), board) {
  const cells = pyramidCells(position, board);
  /**
   * Half a name would only clutter.
   * @param {typeof cells[0]} cell
   */
  const isInShadow = ({ level, x, y }) => cells.some((other) =>
    other.sign === "o" && other.level > level && Math.hypot(other.x - x, other.y - y) < 0.8);
  return cells
    .filter(({ level, sign, name }) => sign === "o" || level === 0 || marks.has(name))
    .map((cell) => ({ ...cell, text: isInShadow(cell) ? "" : cell.name }))
    .map(({ level, sign, name, x, y, text }) => ({
      shape: "disc",
      x,
      y,
      name,
      text,
      width: sign === "o" || level === 0 ? 0.96 : 0.62,
      look: sign === "o" ? `ball level${Math.min(level, 3)}` : level === 0 ? "hole" : "target",
    }));
}

view.spots = ({ position }) => fourmiSpots(position);

/** @param {any} evidence */
function secondOptionEvidence(evidence) {
  const counts = paragraph(`One option alone wins in ${grouped(evidence.only_moves)} of the ` +
    `winner's ${grouped(evidence.choices)} choices.`);
  if (!evidence.line) return [counts];
  /** @type {ScoredMove[]} */
  const moves = evidence.moves.map((/** @type {string} */ move) =>
    ({ move, value: "win", distance: null }));
  const spots = fourmiSpots(evidence.position, undefined, "triangle");
  const when = evidence.line.length ? ["after ", code(evidence.line.join(" "))] : ["at the start"];
  return [columns(
    [counts, paragraph("The earliest exception: ", ...when, ", both ", code(moves[0].move), " and ",
      code(moves[1].move), " win.")],
    [html("div", { class: "inset" },
      drawBoard(spots, `The position ${evidence.position}`, openingMarks(spots, moves)))])];
}

/** @param {string} title @param {(board: string) => Bar} bar */
const boardsChart = (title, bar) => barChart(title, ["triangle", "square"].map(bar));

/** @type {Record<string, (evidence: any) => Child[]>} */
const EVIDENCE_VIEWS = {
  "no-error-strict": secondOptionEvidence,
  "no-error-per-decision": (evidence) => [
    columns(...[["option", "only_moves"], ["idea", "only_ideas"]].map(([word, key]) => [
      boardsChart(`The winner's choices in which one ${word} alone wins`,
        (board) => countBar(board, evidence[board][key], evidence[board].choices || 1))])),
    note("Options that differ only in where the loose pieces sit are one idea, which is the " +
      "fairer count."),
  ],
  "no-error-per-game": ({ slip, survival }) => [
    boardsChart(`Games in which the win survives a random move on ${percent(slip)} of turns`,
      (board) => shareBar(board, survival[board]))],
  "strategies-differ": (evidence) => [
    table(["Board", "For the first player", "Best rule of thumb"],
      Object.entries(evidence).map(([board, own]) =>
        [board, verdictText(own), own.best_rule_of_thumb || "none"]))],
  "triangle-for-experts": (evidence) => [
    table(["How often a rule keeps the win", "Square", "Triangle"],
      Object.entries(evidence.rules_of_thumb).map(([id, { advice, square, triangle }]) =>
        [`${id}: ${advice}`, percent(square), percent(triangle)]))],
};

view.evidence = ({ id, evidence }) =>
  Object.keys(evidence).some((key) => key !== "reason") ? EVIDENCE_VIEWS[id](evidence) : [];
