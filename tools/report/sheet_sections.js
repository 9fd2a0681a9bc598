// What a person can take to the board: the sheet, and a few puzzles.

/** @returns {Section | null} */
function sheetSection() {
  if (!result.sheet) return null;
  const { title, advice, way, figures } = result.sheet;
  const mostShown = 24;
  /** @param {{picture: Picture, caption: string}[]} some */
  const drawn = (some) => html("div", { class: "figures sheet" },
    ...some.map(({ picture, caption }) => pictureFigure(picture, caption)));
  const pictures = drawn(figures);
  return {
    id: "sheet",
    title: capitalised(title),
    body: [...advice.map((/** @type {string} */ text) => paragraph(text)),
      way.length > 0 && drawn(way),
      figures.length > mostShown ? folded(`The ${figures.length} positions`, pictures) : pictures],
  };
}

/** @returns {Section | null} */
function puzzlesSection() {
  if (!result.puzzles) return null;
  const puzzles = result.puzzles.map(
    (/** @type {{picture: Picture, task: string, answer: string}} */ { picture, task, answer }) =>
      html("div", {}, pictureFigure(picture, task), folded("Answer", note(answer))));
  return {
    id: "puzzles",
    title: "Puzzles",
    body: [paragraph("In each position one idea alone wins."),
      html("div", { class: "figures" }, ...puzzles)],
  };
}
