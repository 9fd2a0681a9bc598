// The page: the result, its sections in order, and the links to them.

/** @type {any} */
const result = JSON.parse(document.getElementsByTagName("script")[0].textContent || "");

/** @type {View} */
const view = {
  sections: oddsGame()
    ? [balanceSection, readingsSection, oddsMovesSection, oddsLineSection, playSection,
      rulesSection]
    : [balanceSection, readingsSection, claimsSection, openingsSection, measuresSection,
      playtestSection, lineSection, sheetSection, puzzlesSection, playSection, rulesSection],
  game: () => result.playable && new PlayableGame(result.playable),
};

/** @returns {Section} */
function readingsSection() {
  const rows = result.about.options.map((/** @type {Record<string, string>} */ option) => {
    const used = result.rules[option.name];
    const changed = used !== option.default && html("div", {}, `The default is ${option.default}.`);
    return [code(`--${option.name} ${used}`), html("div", {}, capitalised(option.meaning) + ". ",
      html("span", { class: "note" }, `(${option.values.replace(/\|/g, ", ")})`), changed)];
  });
  const body = rows.length === 0 ? [paragraph("This game has no options.")] : [
    paragraph("Written rules leave gaps, and a reading fills one. Everything on this page holds " +
      "under these readings and options; others may give other answers."),
    table(["Used here", "What that means"], rows),
  ];
  return { id: "readings", title: "Readings", body };
}

/** @returns {Section | null} */
function rulesSection() {
  if (!result.about.text) return null;
  const rules = folded("The rules and the notation", ...prose(result.about.text));
  return { id: "rules", title: "Rules", body: [rules] };
}

/** Whether the game is fair, with best play and between players who make mistakes. */
function fairnessText() {
  if (oddsGame()) return oddsFairnessText();
  if (!result.at_start) return null;
  const first = sideName("first");
  /** @type {Record<string, string>} */
  const proved = {
    win: `With best play the game is not fair: ${first} can always win.`,
    loss: `With best play the game is not fair: ${sideName("second")} can always win.`,
    draw: "With best play the game is fair: neither side can force a win.",
    unknown: "Whether the game is fair with best play is not proved.",
  };
  const [odds, played] = [result.measures?.random_play, result.playtest?.estimates];
  return paragraph(html("b", {}, proved[result.value]),
    typeof odds === "number" && ` In random play, ${first} wins ${percent(odds)} of games.`,
    played && ` In playtests, ${first} wins an estimated ${percent(played.first_wins.estimate)} ` +
      `of games, and ${sideName("second")} ${percent(played.second_wins.estimate)}.`);
}

/** What the header says under the verdict. */
function introduction() {
  /** @type {Record<string, string>} */
  const proofs = {
    retrograde: "Proved by retrograde analysis, which works back from every end of the game.",
    search: result.value === "unknown" ? "That much is proved by search." : "Proved by search.",
  };
  const omissions = Object.entries(result.left_out || {}).map(([part, cause]) =>
    note(`Left out: the ${part}, ${cause === "time" ? "for lack of time" : "as too large"}.`));
  const hasGaps = [result, ...(result.moves || [])]
    .some(({ value, distance }) => distance === null && value !== "draw");
  return [
    fairnessText(),
    result.engine in proofs && note(`${proofs[result.engine]} A ply is one player's move.`),
    result.complete === false && result.value !== "unknown" && hasGaps && !oddsGame() &&
      note("The search stopped before it had proved every distance and every move's value."),
    ...prose(result.findings || ""),
    ...omissions,
    result.left_out?.["playable game"] && note("The action “serve” plays a game of any size."),
  ];
}

function showReport() {
  const sections = /** @type {Section[]} */ (view.sections.map((make) => make()).filter(Boolean));
  const links = sections.map(({ id, title }) => html("a", { href: `#${id}` }, title));
  const header = document.getElementsByTagName("header")[0];
  refill(header, ...header.childNodes, ...introduction(),
    html("nav", { "aria-label": "Sections" }, ...links));
  refill(document.getElementsByTagName("main")[0], ...sections.map(({ id, title, body }) =>
    html("section", { id }, html("h2", {}, title), ...body)));
}
