// Charts. Each shows its figures as text too.

/**
 * Bars from 0 to `most`.
 * @param {string} title
 * @param {Bar[]} bars
 */
function barChart(title, bars, most = 1) {
  /** @param {number} value */
  const length = (value) => `${100 * value / most}%`;
  const rows = bars.map(({ label, value, text, range }) =>
    html("div", { class: range ? "bar estimated" : "bar" },
      html("span", {}, label),
      html("b", {}, text),
      html("div", { class: "track", "aria-hidden": true },
        html("div", { class: "fill", style: `width: ${length(value)}` }),
        range && html("div", {
          class: "range",
          style: `left: ${length(range[0])}; width: ${length(range[1] - range[0])}`,
        }))));
  return html("figure", { class: "chart" }, html("figcaption", {}, title), ...rows);
}

/** @param {string} label @param {number} share @returns {Bar} */
const shareBar = (label, share) => ({ label, value: share, text: percent(share) });

/** @param {string} label @param {number | string} part @param {number | string} whole */
function countBar(label, part, whole) {
  const bar = shareBar(label, Number(part) / Number(whole));
  return { ...bar, text: `${grouped(part)} (${bar.text})` };
}

/**
 * A share, from `least` to 1, against the slip rate.
 * @param {string} title
 * @param {Record<string, number>} bySlip
 */
function slipChart(title, bySlip, least = 0) {
  const points = Object.entries(bySlip).map(([slip, share]) => ({ slip: Number(slip), share }));
  points.sort((a, b) => a.slip - b.slip);
  const widest = points[points.length - 1].slip;
  /** @param {number} slip */
  const x = (slip) => 48 + 290 * slip / widest;
  /** @param {number} share */
  const y = (share) => 160 - 150 * (share - least) / (1 - least);
  const levels = [0, 0.25, 0.5, 0.75, 1].map((part) => least + part * (1 - least));
  const slips = [0, 0.2, 0.4, 0.6, 0.8, 1].map((part) => part * widest);
  const figures = points.map(({ slip, share }) => `${percent(share)} at ${percent(slip)}`);
  const plot = svg("svg", { viewBox: "0 0 355 200", role: "img", "aria-label": figures.join(", ") },
    ...levels.flatMap((share) => [
      svg("path", { class: "rule", d: `M${x(0)} ${y(share)} H${x(widest)}` }),
      svg("text", { x: 41, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
    ]),
    ...slips.map((slip) =>
      svg("text", { x: x(slip), y: 178, "text-anchor": "middle" }, `${Math.round(100 * slip)}%`)),
    svg("text", { x: x(widest / 2), y: 196, "text-anchor": "middle" }, "turns played at random"),
    svg("polyline", { points: points.flatMap(({ slip, share }) => [x(slip), y(share)]).join() }),
    ...points.map(({ slip, share }, index) =>
      svg("circle", { cx: x(slip), cy: y(share), r: 3.5 }, svg("title", {}, figures[index]))));
  return html("figure", { class: "chart" }, html("figcaption", {}, title), plot);
}
