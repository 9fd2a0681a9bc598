// A match in words: what has just happened, and what is asked of the player.

/**
 * "you (White)", "the computer (Black)", or between friends "White".
 * @param {Match} match
 * @param {Seat} seat
 */
function playerName({ settings }, seat) {
  if (settings.seat === "both") return sideName(seat);
  const who = settings.seat === seat ? "you" : "the computer";
  return `${who} (${sideName(seat).replace(/^the /, "")})`;
}

/**
 * The moves of the latest turn.
 * @param {Match} match
 */
function lastTurnStory(match) {
  const { steps, viewed } = match;
  if (viewed === 0) return null;
  const seat = steps[viewed - 1].to_move;
  let first = viewed;
  while (first > 1 && steps[first - 2].to_move === seat) --first;
  const moves = steps.slice(first, viewed + 1).map(({ move }) => move).join(" ");
  const isExtra = steps[viewed].to_move === seat && !steps[viewed].result;
  return paragraph(capitalised(playerName(match, seat)),
    ...moves === "pass" ? [" passed."] : [" played ", code(moves), "."],
    isExtra && html("b", {}, " That earns an extra turn."));
}

/**
 * @param {Match} match
 * @param {MatchStep} step
 */
function endingStory(match, { result: value, to_move: mover, ending }) {
  const winner = (value === "win") === (mover === "first") ? "first" : "second";
  const verb = winner === match.settings.seat ? "win" : "wins";
  const outcome = value === "draw" ? "a draw" : `${playerName(match, winner)} ${verb}`;
  return paragraph(html("b", {}, `Game over: ${outcome}.`), ending && ` Why it ended: ${ending}.`);
}

/** @param {Match} match */
function hintStory({ hints, activity }) {
  if (activity === "hinting") return note("Working out the hints…");
  if (!hints) return null;
  const [best] = hints.moves;
  return paragraph(
    best.value === "unknown" ? `No value is proved: it is ${verdictText(best)}.`
      : `Proved: a ${verdictText(best)} with best play.`,
    ...hints.estimate ? [" The computer would try ", code(hints.estimate),
      ", which is an estimate."] : []);
}

/** @param {MoveChoice} choice */
function promptText(choice) {
  const moves = choice.movesWith();
  const [open, whole] = [choice.openCells().size > 0, choice.wholeMoves().length > 0];
  if (choice.chosen.length === 0) {
    if (moves.length === 1 && moves[0].name === "pass") return "There is no move but to pass.";
    return open ? "Press an outlined cell." : "Choose a move.";
  }
  const ways = [open && `press ${choice.purposes().join(", or ")}`, whole && "choose a move below"];
  return `${choice.chosen.join(", ")} chosen. Now ${ways.filter(Boolean).join(", or ")}.`;
}

/** @param {Match} match */
function turnStory(match) {
  const { choice, activity, settings } = match;
  const { to_move: seat } = match.last();
  const whose = settings.seat === seat ? `Your move, as ${sideName(seat)}. `
    : `${capitalised(playerName(match, seat))} is to move. `;
  const doing = activity === "replying" ? "It is thinking…" : "Play has stopped.";
  return paragraph(html("b", {}, whose), choice ? promptText(choice) : doing);
}

/**
 * @param {Match} match
 * @returns {Child[]}
 */
function matchStory(match) {
  const { steps, viewed, source } = match;
  const before = lastTurnStory(match);
  if (viewed < steps.length - 1) {
    const place = `Looking back at ply ${viewed} of ${steps.length - 1}.`;
    return [paragraph(html("b", {}, place)), before];
  }
  if (!steps[viewed].result) return [before, turnStory(match), hintStory(match)];
  return [before, endingStory(match, steps[viewed]), source.review?.(match.settings.moves)];
}
