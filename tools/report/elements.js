// Builds elements and phrases. Strings only ever become text nodes, so users' text stays text.

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  refill(node, ...children);
  return node;
}

/**
 * @param {Element} node
 * @param {Child[]} children
 */
function refill(node, ...children) {
  node.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child[]} children */
const paragraph = (...children) => html("p", {}, ...children);
/** @param {Child[]} children */
const note = (...children) => html("p", { class: "note" }, ...children);
/** @param {string} text */
const code = (text) => html("code", {}, text);
/**
 * Side by side where there is room.
 * @param {Child[][]} parts
 */
const columns = (...parts) =>
  html("div", { class: "columns" }, ...parts.map((part) => html("div", {}, ...part)));
/** @param {string} summary @param {Child[]} children */
const folded = (summary, ...children) =>
  html("details", {}, html("summary", {}, summary), ...children);

/**
 * @param {Attributes} attributes
 * @param {(event: UIEvent) => void} press
 * @param {Child[]} children
 */
function button(attributes, press, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", press);
  return node;
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function table(headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
}

/**
 * Text written for a terminal: paragraphs and numbered items are joined up, and other indented
 * lines keep their shape.
 * @param {string} text
 */
function prose(text) {
  // The escapes are a terminal's bold type.
  // eslint-disable-next-line no-control-regex
  const blocks = text.replace(/\x1b\[\d*m/g, "").split(/\n\n+/);
  return blocks.flatMap(/** @returns {HTMLElement[]} */ (block) => {
    // A sentence may end in a number at the start of a line, so a list must open its block.
    const start = block.match(/^(\d+)\. /)?.[1];
    if (start) {
      const items = block.split(/^\d+\. /m).slice(1);
      return [html("ol", { start }, ...items.map((item) => html("li", {}, item)))];
    }
    return block.split(/(?<=^\S.*)\n(?= )/m).filter((part) => part.trim()).map((part) =>
      part.startsWith(" ") ? html("pre", { tabindex: 0 }, part.trimEnd()) : paragraph(part));
  });
}

/** @param {number | string} count A count above 2^53 comes as a string. */
const grouped = (count) => BigInt(count).toLocaleString("en");
/** @param {number | string} count @param {string} one @param {string} many */
const counted = (count, one, many = one + "s") => `${grouped(count)} ${count === 1 ? one : many}`;
/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Never rounds to "none" or "all".
 * @param {number} share
 */
function percent(share) {
  if (share > 0 && share < 0.0005) return "under 0.1%";
  if (share < 1 && share >= 0.9995) return "over 99.9%";
  return `${(100 * share).toFixed(1)}%`.replace(/^-(?=0\.0%)/, "");
}

/** @param {Verdict} verdict */
function verdictText(verdict) {
  if (oddsOf(verdict)) return oddsText(verdict);
  if (oddsGame() && verdict.value === "loss") return "no solution";
  if (verdict.margin) return `${verdict.value} by ${Math.abs(verdict.margin)}`;
  if (verdict.value !== "unknown") {
    return verdict.distance === null ? verdict.value : `${verdict.value} in ${verdict.distance}`;
  }
  if (!verdict.at_least && !verdict.at_most && !verdict.no_result_within) return "unknown";
  if (verdict.at_least) return "unknown, at least a draw";
  if (verdict.at_most) return "unknown, at most a draw";
  return `unknown, no result within ${counted(verdict.no_result_within || 0, "ply", "plies")}`;
}

/**
 * Each value has its own letter and shape, as well as its colour.
 * @type {Record<string, string>}
 */
const VALUE_LETTERS = { win: "W", draw: "D", loss: "L", unknown: "?" };

/** @param {Verdict} verdict */
function valueBadge(verdict) {
  const { value, best } = verdict;
  if (oddsOf(verdict)) return best && html("span", { class: "badge best" }, "★");
  return html("span", { class: `badge ${value}`, "aria-hidden": true }, VALUE_LETTERS[value]);
}
