// The tree of hidden actions. Paths share nodes, so a part is built only when it is opened.

/**
 * The way to a node. Each item is a robot and one of its actions.
 * @typedef {{shown: string[][], ran: string[][]}} TreePath
 * @typedef {(node: any, path: TreePath, pressed: Element) => void} SelectNode
 */

/** @param {any} node */
function nodeStatus(node) {
  if (node.final) return node.winner ? `${node.winner} wins` : "the round ends";
  return `next, ${node.shows.robot}'s action ${node.shows.slot} is revealed`;
}

/**
 * @param {Arena} before
 * @param {Arena} after
 */
const goalsReached = (before, after) => Object.entries(after.bots).flatMap(([colour, bot]) => {
  const reached = before.bots[colour].goals.length - bot.goals.length;
  return reached > 0 ? [`${colour} reaches ${counted(reached, "goal")}`] : [];
});

/** @param {string[][]} actions */
const actionsText = (actions) => actions.map((pair) => pair.join(" ")).join(", ");

/** @param {{goals: Record<string, number>, winner: string | null}} ending */
function endingName({ goals, winner }) {
  if (winner) return `${winner} wins`;
  return Object.entries(goals).filter(([, count]) => count > 0)
    .map(([robot, count]) => `${robot} ${counted(count, "goal")}`).join(" and ") || "no goal";
}

/** @param {any} branch */
function endingsText({ endings, combinations }) {
  if (!endings) return "too many endings to sort";
  /** @type {Map<string, number>} */
  const shares = new Map();
  for (const ending of [...endings].reverse()) {
    const name = endingName(ending);
    shares.set(name, (shares.get(name) || 0) + Number(ending.combinations) / Number(combinations));
  }
  return [...shares].map(([name, share]) =>
    shares.size > 1 ? `${name} in ${percent(share)}` : name).join(", ");
}

/**
 * Actions that end alike: one example, and the others on request.
 * @param {any} node
 * @param {any} branch
 * @param {TreePath} path
 * @param {SelectNode} select
 */
function treeGroup(node, branch, path, select) {
  const children = node.children.filter((/** @type {any} */ { action }) =>
    branch.actions.includes(action));
  /** @param {any} child */
  const item = ({ robot, action, ran, node: id }) => treeNode(id, node.state,
    { shown: [...path.shown, [robot, action]], ran: [...path.ran, ...ran] }, select);
  const missing = branch.actions.filter((/** @type {string} */ action) =>
    !children.some((/** @type {any} */ child) => child.action === action));
  const leftOut = missing.length > 0 &&
    html("li", { class: "note" }, `Not in this page: ${missing.join(" ")}`);
  const list = html("ul", {}, ...children.slice(0, 1).map(item));
  const more = html("li", {}, button({ "data-more": true }, () => {
    const others = children.slice(1).map(item);
    more.replaceWith(...others, ...leftOut ? [leftOut] : []);
    others[0]?.querySelector("button").focus();
  }, html("small", {}, `${branch.actions.length - 1} more like it…`)));
  refill(list, ...list.childNodes, children.length === 0 ? leftOut
    : branch.actions.length > 1 && more);
  return html("li", { class: "alike" }, html("b", {}, percent(branch.share)),
    ` (${counted(branch.actions.length, "action")}): ${endingsText(branch)}`, list);
}

/**
 * @param {number} id
 * @param {Arena} before
 * @param {TreePath} path
 * @param {SelectNode} select
 * @returns {HTMLElement}
 */
function treeNode(id, before, path, select) {
  const node = result.tree.tree[id];
  const groups = html("ul");
  const toggle = () => {
    const open = head.getAttribute("aria-expanded") === "false";
    if (!node.final) head.setAttribute("aria-expanded", String(open));
    refill(groups, ...(open ? node.branches : []).map((/** @type {any} */ branch) =>
      treeGroup(node, branch, path, select)));
    select(node, path, head);
  };
  const facts = [...goalsReached(before, node.state), nodeStatus(node)];
  if (!node.final) facts.push(counted(node.combinations, "way"));
  const head = button({ "aria-expanded": node.final ? undefined : false }, toggle,
    html("b", {}, actionsText(path.shown.slice(-1)) || "start"), " ",
    html("small", {}, facts.join(" · ")));
  if (id === 0) toggle();
  return html("li", {}, head, groups);
}

/**
 * A revealed action may have to wait for its turn, so this says what the board has seen.
 * @param {any} node
 * @param {TreePath} path
 */
const pathStory = (node, { shown, ran }) => [
  shown.length > 0 && paragraph(`Revealed: ${actionsText(shown)}.`),
  paragraph(ran.length > 0 ? `The board is after ${actionsText(ran)}.` : "No action has run yet."),
  paragraph(precedenceText()),
  !node.final && paragraph("Still to run: ", ...programsLine(node.programs), "."),
];

/** @returns {Section} */
function treeSection() {
  const { tree } = result;
  const shown = html("div", { class: "tree-board", "aria-live": "polite" });
  /** @type {Element | undefined} */
  let current;
  const opening = { shown: [], ran: tree.opening };
  const root = treeNode(0, result.scenario, opening, (node, path, pressed) => {
    if (current) current.removeAttribute("aria-current");
    current = pressed;
    current.setAttribute("aria-current", "true");
    refill(shown, arenaFigure(node.state), ...pathStory(node, path));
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
      `${counted(tree.outcomes, "different ending")}. Actions that can lead to the same goals ` +
      "are grouped, with their share of the ways, and those that score come first. Press an " +
      "action to follow it."),
    columns([shown], [html("ul", { class: "tree" }, root)]),
    tree.cut && note(`This page holds ${counted(tree.tree.length, "node")} (see --nodes). The ` +
      "totals and shares count the whole tree."),
    columns(...charts),
    note(charts.length === 0 ? "No robot reaches a goal in any of these ways."
      : "Each way counts once. These shares are not chances: players do not choose at random."),
  ];
  return { id: "tree", title: "The tree", body };
}

view.sections = [readingsSection, roundSection, treeSection, rulesSection];
