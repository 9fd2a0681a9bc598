// The sections on one position: the moves' values, and the best line.

/**
 * Each cell gets the value of the best move that can begin there.
 * @param {Picture} picture
 * @param {ScoredMove[]} moves Best first.
 */
function openingMarks(picture, moves) {
  const open = [...new MoveChoice(picture, moves).openCells()];
  return new Map(open.map(([cell, verdict]) => [cell, { verdict }]));
}

/** @returns {Section} */
function openingsSection() {
  /** @type {ScoredMove[]} */
  const moves = result.moves;
  const title = result.at_start ? "Openings" : "Moves";
  const marks = openingMarks(result.steps[0].picture, moves);
  const board = boardFigure(result.steps[0], marks);
  if (moves.length === 0) return { id: "openings", title: "Position", body: [board] };
  const groups = [...new Set(moves.map(verdictText))].map((text) => {
    const alike = moves.filter((move) => verdictText(move) === text);
    return html("div", { class: "group" },
      html("b", {}, valueBadge(alike[0]), " ", capitalised(text)),
      html("div", { class: "chips" }, ...alike.map(({ move }) => code(move))));
  });
  const explanation = "Values are for the player who makes the move, and " +
    (moves.some((move) => move.margin) ? "give the final lead in points."
      : "count plies to the end of the game.") +
    (marks.size ? " A cell shows the best move that uses it." : "");
  const beside = [...groups, note(explanation), boardKey()];
  return { id: "openings", title, body: [columns([board], beside)] };
}

/** @param {Seat} seat */
function sideName(seat) {
  if (isForOne()) return "you";
  if (result.sides?.[seat]) return result.sides[seat];
  if (result.at_start) return `the ${seat} player`;
  return seat === "second" ? "the player who replies" : "the player who starts";
}

/**
 * @param {Step[]} steps
 * @param {number} ply
 * @param {(seat: Seat) => string} nameOf
 */
function stepStory(steps, ply, nameOf) {
  const { move, result: value, to_move: mover } = steps[ply];
  let ending = ply === steps.length - 1 ? "The game goes on from here." : "";
  if (value === "draw") ending = "The game is over: a draw.";
  if (value === "win" || value === "loss") {
    const winner = (value === "win") === (mover === "first") ? "first" : "second";
    ending = `The game is over: ${nameOf(winner)} has won.`;
  }
  const told = move ? [`Ply ${ply}: ${nameOf(steps[ply - 1].to_move)} plays `, code(move), ". "]
    : [`${capitalised(nameOf("first"))} is to move. `];
  return [paragraph(...told, html("b", {}, ending))];
}

/**
 * @param {Step[]} steps
 * @param {(seat: Seat) => string} nameOf
 */
function lineStepper(steps, nameOf = (seat) => `the ${seat} player`) {
  return stepper(steps.map(({ move }) => move || "start"), (ply) => [pictureFigure(
    steps[ply].picture, code(steps[ply].position), undefined, ownerMarks(steps.slice(0, ply + 1)))],
  (ply) => stepStory(steps, ply, nameOf));
}

/** @returns {Section | null} */
function lineSection() {
  /** @type {Step[]} */
  const steps = result.sample_game || result.steps;
  if (steps.length < 2) return null;
  const line = lineStepper(steps, sideName);
  if (result.sample_game) {
    const warning = "No best line is proved. This is a game between the playtest's players, and " +
      "its moves may be mistakes.";
    return { id: "line", title: "A sample game", body: [paragraph(warning), line] };
  }
  const manner = result.value === "draw" ? "Both sides hold the draw."
    : result.margin ? "Both sides play for the best final score."
      : "The winner hurries, and the loser holds out as long as possible.";
  return { id: "line", title: "Best line", body: [paragraph(manner), line] };
}
