// The sections on one position: the moves' values, and the best line.

/**
 * Each cell gets the value of the best move that begins there.
 * @param {Spot[]} spots
 * @param {ScoredMove[]} moves Best first.
 */
function openingMarks(spots, moves) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { name } of spots) {
    const verdict = name && moves.find(({ move }) => move.startsWith(name));
    if (name && verdict) marks.set(name, { verdict });
  }
  return marks;
}

/** @returns {Section} */
function openingsSection() {
  /** @type {ScoredMove[]} */
  const moves = result.moves;
  const title = result.at_start ? "Openings" : "Moves";
  const marks = view.spots && openingMarks(view.spots(result.steps[0]), moves);
  const board = boardFigure(result.steps[0], marks);
  if (moves.length === 0) return { id: "openings", title: "Position", body: [board] };
  const groups = [...new Set(moves.map(verdictText))].map((text) => {
    const alike = moves.filter((move) => verdictText(move) === text);
    return html("div", { class: "group" },
      html("b", {}, valueBadge(alike[0]), " ", capitalised(text)),
      html("div", { class: "chips" }, ...alike.map(({ move }) => code(move))));
  });
  const explanation = "Values are for the player who makes the move, and count plies to the end " +
    "of the game." + (marks ? " A cell shows the best move that begins there." : "");
  return { id: "openings", title, body: [columns([board], [...groups, note(explanation)])] };
}

/**
 * Who moves after so many plies.
 * @param {number} ply
 */
function sideName(ply) {
  if (result.sides) return ply % 2 ? result.sides.second : result.sides.first;
  if (result.at_start) return ply % 2 ? "the second player" : "the first player";
  return ply % 2 ? "the player who replies" : "the player who starts";
}

/** @param {Step[]} steps @param {number} ply */
function stepStory(steps, ply) {
  const { move, result: value } = steps[ply];
  let ending = ply === steps.length - 1 ? "The game goes on from here." : "";
  if (value === "draw") ending = "The game is over: a draw.";
  if (value === "win" || value === "loss") {
    ending = `The game is over: ${sideName(value === "win" ? ply : ply + 1)} has won.`;
  }
  const told = move ? [`Ply ${ply}: ${sideName(ply - 1)} plays `, code(move), ". "]
    : [`${capitalised(sideName(0))} is to move. `];
  return [paragraph(...told, html("b", {}, ending))];
}

/** @returns {Section | null} */
function lineSection() {
  /** @type {Step[]} */
  const steps = result.sample_game || result.steps;
  if (steps.length < 2) return null;
  const names = steps.map(({ move }) => move || "start");
  const line = stepper(names, (ply) => [boardFigure(steps[ply])], (ply) => stepStory(steps, ply));
  if (result.sample_game) {
    const warning = "No best line is proved. This is a game between the playtest's players, and " +
      "its moves may be mistakes.";
    return { id: "line", title: "A sample game", body: [paragraph(warning), line] };
  }
  const manner = result.value === "draw" ? "Both sides hold the draw."
    : "The winner hurries, and the loser holds out as long as possible.";
  return { id: "line", title: "Best line", body: [paragraph(manner), line] };
}
