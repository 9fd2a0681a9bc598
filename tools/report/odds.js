// Odds, in a game with chance or for one: as words, on the board, and as a report's sections.

/** @returns {OddsGame | undefined} */
const oddsGame = () => result.about?.odds;
const isForOne = () => !!oddsGame()?.for_one;

/** @param {Verdict} verdict */
const oddsOf = (verdict) => verdict.chance || verdict.expected_score || verdict.expected_turns;

/**
 * One figure where the bounds agree that far, and otherwise both, rounded outwards.
 * @param {Verdict} verdict
 */
function oddsText(verdict) {
  const { low, high, infinite } = /** @type {Bounds} */ (oddsOf(verdict));
  if (infinite) return "no sure win";
  const [scale, decimals, unit] = verdict.chance ? [100, 1, "%"] : [1, 2, ""];
  const steps = scale * 10 ** decimals;
  /** @param {number | null} bound @param {(x: number) => number} round */
  const text = (bound, round) => bound === null ? "any figure"
    : (round(bound * steps) / 10 ** decimals).toFixed(decimals) + unit;
  return low !== null && high !== null && (high - low) * steps < 0.1
    ? text((low + high) / 2, Math.round) : `${text(low, Math.floor)} to ${text(high, Math.ceil)}`;
}

/** @param {Verdict} verdict */
function drawOdds(verdict) {
  const text = oddsOf(verdict)?.infinite ? "∞" : oddsText(verdict);
  const width = 12 * text.length + 14;
  return [svg("rect", { x: -width / 2, y: -15, width, height: 30, rx: 15 }),
    svg("text", { y: 7 }, text)];
}

/** @param {Verdict} verdict For the player to move. */
function oddsSentence(verdict) {
  if (oddsOf(verdict)?.infinite) return "no way to play is sure to win.";
  if (oddsOf(verdict)) return `the ${oddsGame()?.heading} is ${oddsText(verdict)} with best play.`;
  return verdict.value === "loss" ? "there is no solution."
    : `it can be solved in ${counted(verdict.distance || 0, "move")}.`;
}

/** Whether the game is fair. */
function oddsFairnessText() {
  if (!result.at_start || isForOne()) return null;
  if (!result.best) return paragraph(html("b", {}, "Whether the game is fair is not proved."));
  const { low, high } = result.chance;
  if (low <= 0.5 && high >= 0.5) return paragraph(html("b", {}, "With best play it is fair."));
  const chance = (low + high) / 2;
  const [favoured, share] = chance > 0.5 ? [sideName("first"), chance]
    : [sideName("second"), 1 - chance];
  return paragraph(html("b", {}, `With best play the game favours ${favoured}, by ` +
    `${percent(share)} to ${percent(1 - share)}.`));
}

/** @param {ScoredMove & {outcomes: ScoredOutcome[]}} choice */
function outcomesTable({ outcomes }) {
  const hasChoice = result.best && outcomes.some(({ moves }) => moves.length > 1);
  return table(["Thrown", "How often", capitalised(oddsGame()?.heading || ""),
    ...hasChoice ? ["Best move"] : []],
  outcomes.map((outcome) => [die(outcome.outcome), percent(outcome.probability),
    verdictText(outcome), ...hasChoice ? [code(outcome.moves[0].move)] : []]));
}

/** @returns {Section} */
function oddsMovesSection() {
  /** @type {(ScoredMove & {outcomes: ScoredOutcome[]})[]} */
  const moves = result.moves;
  const board = boardFigure(result.start);
  if (moves.length === 0) return { id: "openings", title: "Position", body: [board] };
  const groups = moves.map((move) => html("div", { class: "group" },
    code(move.move), " ", html("b", {}, verdictText(move)), move.outcomes && outcomesTable(move)));
  const beside = [...groups, note("Each figure is for the player who makes the move."), boardKey()];
  return { id: "openings", title: result.at_start ? "Openings" : "Moves",
    body: [columns([board], beside)] };
}

/** @returns {Section | null} */
function oddsLineSection() {
  /** @type {(MatchStep & {odds?: Verdict})[] | undefined} */
  const steps = result.sample_game;
  if (!steps) return null;
  /** @param {number} index */
  const story = (index) => {
    const { odds, to_move: seat } = steps[index];
    const whose = isForOne() ? "From here, " : `For ${sideName(seat)}, who is to move, `;
    return [...turnStories(steps.slice(0, index + 1), sideName),
      odds ? paragraph(whose + oddsSentence(odds)) : endingStory(steps, sideName)];
  };
  const names = steps.map(({ move = "start", outcome }) =>
    move === outcome ? `threw ${move}` : move);
  const line = stepper(names, (index) => [pictureFigure(
    steps[index].picture, code(steps[index].position || ""), undefined,
    index > 0 ? lastMoveMarks(steps[index - 1], steps[index]) : [])], story);
  if (!oddsGame()?.has_chance) return { id: "line", title: "Best play", body: [line] };
  const manner = "Every choice is a best one, and the dice fall at random.";
  return { id: "line", title: "A sample game", body: [paragraph(manner), line] };
}
