// A match in words: what has just happened, and what is asked of the player.

/** @param {string} outcome */
const die = (outcome) => html("b", { class: "die" }, outcome);

/**
 * "you (White)", "the computer (Black)", or between friends "White".
 * @param {Match} match
 * @param {Seat} seat
 */
function playerName({ settings }, seat) {
  if (isForOne()) return "you";
  if (settings.seat === "both") return sideName(seat);
  const who = settings.seat === seat ? "you" : "the computer";
  return `${who} (${sideName(seat).replace(/^the /, "")})`;
}

/**
 * What was thrown and played in one turn.
 * @param {MatchStep[]} turn
 * @returns {Child[]}
 */
function turnPhrase(turn) {
  if (!turn.some(({ outcome }) => outcome)) {
    const moves = turn.map(({ move }) => move).join(" ");
    return moves === "pass" ? [" passed"] : [" played ", code(moves)];
  }
  return turn.flatMap(({ move, outcome, forced }, index) => [index > 0 && ",",
    ...outcome ? [" threw ", die(outcome)] : [" played ", code(move || "")],
    ...forced ? [" (", code(forced), ")"] : []]);
}

/**
 * The latest turn. With chance also the one before, since a throw may end a turn at once.
 * @param {MatchStep[]} steps Up to the one that is shown.
 * @param {(seat: Seat) => string} nameOf
 */
function turnStories(steps, nameOf, count = oddsGame()?.has_chance ? 2 : 1) {
  /** @type {HTMLElement[]} */
  const stories = [];
  for (let last = steps.length - 1; last > 0 && stories.length < count;) {
    let first = last;
    while (first > 1 && steps[first - 1].stays) --first;
    const { stays, awaits_move: awaitsMove, result: value } = steps[last];
    const extra = oddsGame() ? " The turn goes on." : " That earns an extra turn.";
    stories.unshift(paragraph(capitalised(nameOf(steps[last - 1].to_move)),
      ...turnPhrase(steps.slice(first, last + 1)), ".",
      stays && !awaitsMove && !value && html("b", {}, extra)));
    last = first - 1;
  }
  return stories;
}

/** @param {MatchStep[]} steps */
const turnsBegun = (steps) => steps.slice(1).filter(({ stays }) => !stays).length + 1;

/**
 * @param {MatchStep[]} steps
 * @param {(seat: Seat) => string} nameOf
 */
function outcomeText(steps, nameOf) {
  const { result: value, to_move: mover, score } = steps[steps.length - 1];
  if (score !== undefined) return `your score is ${score}`;
  if (value === "draw") return "a draw";
  if (isForOne()) {
    return value === "loss" ? "you lose"
      : `you win, in ${counted(turnsBegun(steps.slice(0, -1)), "turn")}`;
  }
  const winner = nameOf((value === "win") === (mover === "first") ? "first" : "second");
  return `${winner} ${winner.startsWith("you (") ? "win" : "wins"}`;
}

/**
 * @param {MatchStep[]} steps Of a finished game.
 * @param {(seat: Seat) => string} nameOf
 */
function endingStory(steps, nameOf) {
  const { ending } = steps[steps.length - 1];
  return paragraph(html("b", {}, `Game over: ${outcomeText(steps, nameOf)}.`),
    ending && ` Why it ended: ${ending}.`);
}

/** @param {Match} match */
function hintStory({ hints, activity }) {
  if (activity === "hinting") return note("Working out the hints…");
  if (!hints) return null;
  const { moves: [best], estimate } = hints;
  let proved = `No value is proved: it is ${verdictText(best)}.`;
  if (best.value !== "unknown") {
    proved = "Proved: " +
      (oddsGame() ? oddsSentence(best) : `a ${verdictText(best)} with best play.`);
  } else if (oddsGame()) {
    proved = "The game is too large to solve here, so no odds are proved.";
  }
  const advice = best.best && hints.moves.length > 1 ? [" Best: ", code(best.move), "."] : [];
  return paragraph(proved, ...advice, ...estimate ? [" An estimate: the computer would try ",
    code(estimate.move), `, and expects about ${Math.round(100 * estimate.points)}% of the points.`,
  ] : []);
}

/** @param {MoveChoice} choice */
function promptText(choice) {
  const moves = choice.movesWith();
  const [open, whole] = [choice.openCells().size > 0, choice.wholeMoves().length > 0];
  if (choice.chosen.length === 0) {
    if (moves.length === 1 && moves[0].name === "pass") return "There is no move but to pass.";
    if (open) return whole ? "Press an outlined cell, or a button." : "Press an outlined cell.";
    return moves.length === 1 ? "Press the button." : "Choose a move.";
  }
  const ways = [open && `press ${choice.purposes().join(", or ")}`, whole && "choose a move below"];
  return `${choice.chosen.join(", ")} chosen. Now ${ways.filter(Boolean).join(", or ")}.`;
}

/** @param {Match} match */
function turnStory(match) {
  const { choice, activity, settings, steps } = match;
  const { to_move: seat } = match.last();
  let whose = settings.seat === seat ? `Your move, as ${sideName(seat)}. `
    : `${capitalised(playerName(match, seat))} is to move. `;
  if (isForOne()) whose = `Turn ${turnsBegun(steps)}. `;
  const doing = activity === "replying" ? "It is thinking…" : "Play has stopped.";
  return paragraph(html("b", {}, whose), choice ? promptText(choice) : doing);
}

/**
 * @param {Match} match
 * @returns {Child[]}
 */
function matchStory(match) {
  const { steps, viewed, source } = match;
  /** @param {Seat} seat */
  const nameOf = (seat) => playerName(match, seat);
  const before = turnStories(steps.slice(0, viewed + 1), nameOf);
  if (viewed < steps.length - 1) {
    const line = match.line();
    const ply = line.filter(({ step }) => step <= viewed).length;
    const place = `Looking back at ply ${ply} of ${line.length}.`;
    return [paragraph(html("b", {}, place)), ...before];
  }
  if (!steps[viewed].result) return [...before, turnStory(match), hintStory(match)];
  return [...before, endingStory(steps, nameOf), source.review?.(match.settings.moves)];
}
