// The evidence for Fourmi's claims.

/** @param {any} evidence */
function secondOptionEvidence(evidence) {
  const counts = paragraph("On the triangle, one option alone wins in " +
    `${grouped(evidence.only_moves)} of the winner's ${grouped(evidence.choices)} choices.`);
  if (!result.counterexample) return [counts];
  /** @type {{steps: Step[], options: {move: string, picture: Picture}[]}} */
  const { steps, options } = result.counterexample;
  const names = [...steps.map(({ move }) => move || "start"),
    ...options.map(({ move }, index) => `${index ? "or " : ""}${move}`)];
  /** @param {number} index */
  const picture = (index) => index < steps.length ? [boardFigure(steps[index])]
    : [pictureFigure(options[index - steps.length].picture, code(evidence.position))];
  const bothWin = () => paragraph(html("b", {}, "Two moves win here: "), code(options[0].move),
    " and ", code(options[1].move), ".");
  /** @param {number} index */
  const story = (index) => index < steps.length
    ? [...stepStory(steps, index, (seat) => `the ${seat} player`),
      index === steps.length - 1 && bothWin()]
    : [paragraph("The rings mark ", code(options[index - steps.length].move), "."), bothWin()];
  const when = evidence.line.length ? ["after ", code(evidence.line.join(" "))] : ["at the start"];
  const exception = paragraph("The earliest exception: ", ...when, ", both ", code(options[0].move),
    " and ", code(options[1].move), " win.");
  return [counts, exception, stepper(names, picture, story)];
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
