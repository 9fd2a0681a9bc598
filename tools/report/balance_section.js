// The section on balance: estimates from games between ever stronger players.

/**
 * An advantage as a share of the points, where 50% is even.
 * @param {string} label
 * @param {Estimate} advantage
 */
function pointsBar(label, { estimate, low, high, samples }) {
  /** @param {number} figure */
  const points = (figure) => (1 + figure) / 2;
  return estimateBar(label,
    { estimate: points(estimate), low: points(low), high: points(high), samples });
}

/** @returns {Section | null} */
function balanceSection() {
  if (!result.balance) return null;
  /** @type {{ladder: any[], openings: any[], page: any}} */
  const { ladder, openings, page } = result.balance;
  const seats = barChart(`Points of ${sideName("first")}, when both sides are…`,
    ladder.map(({ player, advantage }) => pointsBar(player, advantage)));
  const gains = barChart("Points of each player against the one before",
    ladder.slice(1).map(({ player, gain }) => pointsBar(player, gain)));
  const best = barChart("Points after the best openings",
    openings.slice(0, 8).map(({ move, advantage }) => pointsBar(move, advantage)));
  const board = page.picture &&
    pictureFigure(page.picture, "The percentage of points after the best opening to each cell.");
  const body = [
    paragraph(html("span", { class: "stamp unsettled" }, "Estimates, not proofs"), " ",
      html("b", {}, page.verdict)),
    paragraph(page.course, " ", page.depth),
    ladder.length > 1 ? columns([seats], [gains]) : seats,
    page.openings && paragraph(page.openings),
    page.openings && (board ? columns([board], [best]) : best),
    page.degenerate && paragraph(page.degenerate),
    note("A draw or an unfinished game is half a point. Brackets give 95% intervals."),
  ];
  return { id: "balance", title: "Balance", body };
}
