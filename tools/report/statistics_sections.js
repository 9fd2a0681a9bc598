// The sections of figures: exact measures, and the playtest's estimates.

/** As a sentence, since bars of these counts would read as how often each side wins. */
function countsText() {
  const { positions, win, draw, loss } = result.counts;
  const scope = result.scope === "all" ? "" : " that play can reach";
  const merged = result.counts.merged ? `, counted ${result.counts.merged}` : "";
  return paragraph(`There are ${grouped(positions)} positions${scope}${merged}. With best play, ` +
    `the player to move wins ${grouped(win)} of them, draws ${grouped(draw)} and loses ` +
    `${grouped(loss)}. These count positions, and do not say how often a side wins a game.`);
}

/** @param {any} measures */
function measuresTable(measures) {
  const rows = Object.entries(measures).map(([name, figure]) => {
    const { help, share } = result.about.measures[name];
    const bySlip = figure !== null && typeof figure === "object";
    const shown = bySlip ? figure["0.1"] : figure;
    let text = shown === null ? "none" : String(shown);
    if (typeof shown === "number") {
      text = share ? percent(shown) : shown.toLocaleString("en", { maximumFractionDigits: 2 });
    }
    return [html("div", {}, capitalised(help), bySlip && ", with slips on 10% of turns",
      html("div", { class: "note" }, name)), html("b", {}, text)];
  });
  return table(["Measure", "Figure"], rows);
}

/** @returns {Section | null} */
function measuresSection() {
  const measures = result.measures || {};
  const charts = [
    measures.choices > 0 && barChart(`In the winner's ${grouped(measures.choices)} choices…`, [
      countBar("one option alone wins", measures.only_moves, measures.choices),
      countBar("one idea alone wins", measures.only_ideas, measures.choices),
    ]),
    measures.survival &&
      slipChart("How often a winner who slips still never loses the win", measures.survival),
    measures.slipping_advantage && slipChart(
      `Wins less losses of ${sideName("first")}, when both slip`, measures.slipping_advantage, -1),
  ].filter(Boolean);
  if (!result.counts && !result.measures) return null;
  const body = [
    paragraph("These figures are exact. ", measures.choices > 0 &&
      "Moves that are mirror images are one option, and options that the game holds " +
      "equivalent are one idea. ", measures.slipping_advantage && "A slip is a random legal move."),
    columns(...charts.map((chart) => [chart])),
    result.counts && countsText(),
    result.measures && folded("Every measure", measuresTable(measures)),
  ];
  return { id: "measures", title: "Measures", body };
}

/** @param {Estimate} estimate @param {(figure: number) => string} text */
const estimateText = ({ estimate, low, high }, text = percent) =>
  `${text(estimate)} (${text(low)} to ${text(high)})`;

/** @param {string} label @param {Estimate} estimate @returns {Bar} */
const estimateBar = (label, estimate) => ({
  label,
  value: estimate.estimate,
  text: estimateText(estimate),
  range: [estimate.low, estimate.high],
});

/** @returns {Section | null} */
function playtestSection() {
  if (!result.playtest) return null;
  const { players, games, seed, estimates, endings } = result.playtest;
  const [stronger, weaker] = result.playtest.gain_players || [];
  const outcomes = barChart("Estimated share of games in which…", [
    estimateBar(`${sideName("first")} wins`, estimates.first_wins),
    estimateBar(`${sideName("second")} wins`, estimates.second_wins),
    estimateBar("the rules give a draw", estimates.draws),
    estimateBar(`play passes ${result.playtest.max_plies} plies`, estimates.cut_off),
  ]);
  const rows = [
    [`Wins less losses of ${sideName("first")}`, estimateText(estimates.advantage)],
    estimates.length && ["Plies in a finished game",
      estimateText(estimates.length, (plies) => plies.toFixed(1))],
    ...Object.entries(endings).map(([why, share]) => [`Ended by: ${why}`, estimateText(share)]),
    estimates.gain &&
      [`Wins less losses of ${stronger} against ${weaker}`, estimateText(estimates.gain)],
  ].filter(Boolean);
  const body = [
    paragraph(html("span", { class: "stamp unsettled" }, "Estimates, not proofs"),
      ` ${counted(games, "game")} of `, code(players[0]), " against ", code(players[1]),
      `, from seed ${seed}. Brackets give 95% intervals. Other players may fare otherwise.`),
    columns([outcomes], [table(["Figure", "Estimate"],
      rows.map(([label, text]) => [label, html("span", { class: "whole" }, text)]))]),
  ];
  return { id: "playtests", title: "Playtests", body };
}
