// The tree of hidden actions. Paths share nodes, so a branch is built only when it is opened.

/** @param {any} node */
function nodeStatus(node) {
  if (node.final) return node.winner ? `${node.winner} wins` : "the round ends";
  return `next, ${node.shows.robot}'s action ${node.shows.slot}`;
}

/**
 * @param {Arena} before
 * @param {Arena} after
 */
const goalsReached = (before, after) => Object.entries(after.bots).flatMap(([colour, bot]) => {
  const reached = before.bots[colour].goals.length - bot.goals.length;
  return reached > 0 ? [`${colour} reaches ${counted(reached, "goal")}`] : [];
});

/**
 * @param {number} id
 * @param {Arena} before
 * @param {string[]} path The actions shown on the way here.
 * @param {(node: any, path: string[], pressed: Element) => void} select
 * @returns {HTMLElement}
 */
function treeBranch(id, before, path, select) {
  const node = result.tree.tree[id];
  const branches = html("ul");
  const toggle = () => {
    const open = head.getAttribute("aria-expanded") === "false";
    if (node.children.length > 0) head.setAttribute("aria-expanded", String(open));
    /** @type {Map<number, string[]>} */
    const actionsTo = new Map();
    for (const { node: next, action } of open ? node.children : []) {
      actionsTo.set(next, [...actionsTo.get(next) || [], action]);
    }
    refill(branches, ...[...actionsTo].map(([next, actions]) =>
      treeBranch(next, node.state, [...path, `${node.shows.robot} ${actions.join(" or ")}`],
        select)));
    select(node, path, head);
  };
  const facts = [...goalsReached(before, node.state), nodeStatus(node)];
  if (!node.final) facts.push(counted(node.combinations, "way"));
  if (node.cut) facts.push("not unfolded further");
  const head = button({ "aria-expanded": node.children.length > 0 ? false : undefined }, toggle,
    html("b", {}, path[path.length - 1] || "start"), " ", html("small", {}, facts.join(" · ")));
  if (id === 0) toggle();
  return html("li", {}, head, branches);
}

/** @returns {Section} */
function treeSection() {
  const { tree } = result;
  const shown = html("div", { "aria-live": "polite" });
  /** @type {Element | undefined} */
  let current;
  const root = treeBranch(0, result.scenario, [], (node, path, pressed) => {
    if (current) current.removeAttribute("aria-current");
    current = pressed;
    current.setAttribute("aria-current", "true");
    refill(shown, arenaFigure(node.state),
      path.length > 0 && paragraph(`After ${path.join("; ")}.`));
  });
  /** @type {Record<string, string>} */
  const sources = {
    "as-given": "A ? is hidden: ",
    "first-actions": "The scenario has no programs, so each robot gets one hidden action: ",
    "last-headings": "The scenario hides nothing, so this asks what happens if each last piece " +
      "lay another way: ",
  };
  const scorers = Object.entries(tree.goals_reached).filter(([, counts]) =>
    counts[0] !== tree.combinations);
  const charts = scorers.map(([robot, counts]) => [
    barChart(`Ways in which ${robot} reaches…`, Object.entries(counts).map(([goals, count]) =>
      countBar(counted(Number(goals), "goal"), count, tree.combinations)))]);
  const body = [
    paragraph(sources[result.hidden], ...programsLine(tree.scenario.programs),
      `. That makes ${counted(tree.combinations, "way")} to play, with ` +
      `${counted(tree.outcomes, "different ending")}. Press a branch to unfold it.`),
    columns([shown], [html("ul", { class: "tree" }, root)]),
    tree.cut && note(`Only the ${grouped(tree.tree.length)} nodes nearest the start are in this ` +
      "page (see --nodes). The totals count the whole tree."),
    columns(...charts),
    note(charts.length === 0 ? "No robot reaches a goal in any of these ways."
      : "Each way counts once. These shares are not chances: players do not choose at random."),
  ];
  return { id: "tree", title: "The tree", body };
}

view.sections = [readingsSection, roundSection, treeSection, rulesSection];
