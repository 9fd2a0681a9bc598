// One round, replayed action by action.

/** @param {number} index From 1; 0 is the start. */
function roundStory(index) {
  const { steps, scenario, winner, payoffs } = result.round;
  if (index === 0) {
    return [paragraph(precedenceText()), robotsTable(scenario)];
  }
  const { robot, action, reason, events, state } = steps[index - 1];
  const scores = Object.entries(payoffs).map(([own, payoff]) => `${own} ${payoff}`).join(", ");
  return [
    paragraph(html("b", {}, `${capitalised(robot)} runs `, code(action)), `: ${reason}.`),
    html("ul", {}, ...events.map((/** @type {any} */ { text }) => html("li", {}, text))),
    index === steps.length && paragraph(
      html("b", {}, winner ? `The game is over: ${winner} wins.` : "The round is over."),
      ` ${capitalised(goalsReached(scenario, state).join(", and ") || "no robot reaches a goal")}.`,
      ` Payoffs: ${scores}.`),
    paragraph(precedenceText()),
    robotsTable(state),
  ];
}

/** @returns {Section} */
function roundSection() {
  /** @type {{steps: any[], scenario: any}} */
  const { steps, scenario } = result.round;
  const names = ["start", ...steps.map(({ robot, action }) => `${robot} ${action}`)];
  /** @param {number} index */
  const picture = (index) => {
    if (index === 0) return [arenaFigure(scenario)];
    const { state, events } = steps[index - 1];
    const touched = events.flatMap((/** @type {any} */ { from, to, at }) => [from, to, at]);
    return [arenaFigure(state, touched.filter(Boolean))];
  };
  const source = result.hidden === "last-headings" ? "The programs: "
    : "One way to fill the hidden actions, drawn at random: ";
  const body = [
    scenario.name && html("h3", {}, scenario.name),
    paragraph(source, ...programsLine(scenario.programs), "."),
    stepper(names, picture, roundStory),
  ];
  return { id: "round", title: "The round", body };
}
