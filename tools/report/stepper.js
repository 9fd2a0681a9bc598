/**
 * Steps through a sequence, by its buttons or the arrow keys.
 * @param {string[]} names Of each step.
 * @param {(index: number) => Child[]} picture
 * @param {(index: number) => Child[]} story
 */
function stepper(names, picture, story) {
  let current = 0;
  const pictured = html("div");
  const told = html("div", { class: "status", "aria-live": "polite" });
  const back = button({ "data-step": "back" }, () => show(current - 1), "‹ Back");
  const next = button({ "data-step": "next" }, () => show(current + 1), "Next ›");
  const steps = names.map((name, index) =>
    button({ class: "chip", tabindex: -1 }, () => show(index), name));
  const list = html("div", { class: "chips moves" }, ...steps);

  /** @param {number} index */
  function show(index) {
    current = Math.max(0, Math.min(names.length - 1, index));
    refill(pictured, ...picture(current));
    refill(told, ...story(current));
    // A button that is really disabled would drop the keyboard's focus.
    back.setAttribute("aria-disabled", String(current === 0));
    next.setAttribute("aria-disabled", String(current === names.length - 1));
    steps.forEach((step, own) => step.setAttribute("aria-current", String(own === current)));
    list.scrollTop = steps[current].offsetTop - list.clientHeight / 2;
  }

  const whole = columns([pictured], [
    html("div", { class: "controls" }, back, next),
    told,
    list,
    note("With a button in focus, the arrow keys, Home and End step too."),
  ]);
  whole.addEventListener("keydown", (event) => {
    /** @type {Record<string, number>} */
    const targets = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: Infinity };
    if (!(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(targets[event.key]);
  });
  show(0);
  return whole;
}
