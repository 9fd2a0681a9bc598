// The elements of a match: its board, its status, its controls and its lists of moves.

/**
 * @param {string} id
 * @param {string} label
 * @param {string[][]} choices Each a value and its words.
 * @param {string} chosen
 * @param {(value: any) => void} choose
 */
function menu(id, label, choices, chosen, choose) {
  const select = html("select", { id }, ...choices.map(([value, words]) =>
    html("option", { value, selected: value === chosen ? "" : undefined }, words)));
  select.addEventListener("change", () => choose(select.value));
  return html("label", {}, `${label} `, select);
}

class MatchView {
  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    this.lastPressPlayed = false;
    this.board = html("div", { class: "playing", tabindex: -1 });
    this.status = html("div", { class: "status", "aria-live": "polite" });
    this.offers = html("div", { class: "controls offers" });
    this.controls = html("div", { class: "controls" });
    this.list = html("div", { class: "chips moves" });
    this.record = html("div", { id: "played", class: "chips moves" });
    this.key = html("div");
    this.element = columns([this.board], [
      this.status, this.offers, this.controls, folded("Every legal move", this.list),
      this.recordControls(), this.record, this.key,
    ]);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && match.letGo());
  }

  /**
   * The second click of a double click must not play another turn.
   * @param {() => void} action
   * @returns {(event: UIEvent) => void}
   */
  guarded(action) {
    return (event) => {
      if (event.detail > 1 && this.lastPressPlayed) return;
      const { changes } = this.match;
      action();
      this.lastPressPlayed = this.match.changes > changes;
    };
  }

  recordControls() {
    const { match } = this;
    const copy = button({ id: "copy" }, async () => {
      const moves = match.line().filter(({ isWhole }) => isWhole).map(({ name }) => name);
      await navigator.clipboard.writeText(moves.join(" "));
      copy.textContent = "Copied";
      setTimeout(() => copy.textContent = "Copy the moves", 1500);
    }, "Copy the moves");
    return html("div", { class: "controls" },
      button({ id: "back" }, () => match.look(match.viewed - 1), "‹ Back"),
      button({ id: "forward" }, () => match.look(match.viewed + 1), "Next ›"), copy);
  }

  /** Menus are made anew only when their words change, since that would close an open one. */
  showControls() {
    const { match } = this;
    const { settings, source } = match;
    const seats = [["first", sideName("first")], ["second", sideName("second")],
      ["both", "both sides, with a friend"]];
    if (this.seats === String([seats, isForOne()])) return;
    this.seats = String([seats, isForOne()]);
    const hints = html("input", { id: "hints", type: "checkbox" });
    hints.checked = settings.hints;
    hints.addEventListener("change", () => match.change({ hints: hints.checked }));
    refill(this.controls,
      button({ id: "new-game" }, () => match.change({ moves: [] }), "New game"),
      button({ id: "undo" }, () => match.undo(), "Undo"),
      source.hasHints && html("label", {}, hints, " Hints"),
      !isForOne() &&
        menu("seat", "You play", seats, settings.seat, (seat) => match.change({ seat })),
      !isForOne() && source.opponents && menu("opponent", "The computer is", source.opponents,
        settings.opponent || "", (opponent) => match.change({ opponent })));
  }

  /** @param {MoveChoice} choice */
  marks(choice) {
    /** @param {string} cell */
    const press = (cell) => this.guarded(() => this.match.press(cell));
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const [cell, verdict] of choice.openCells()) {
      marks.set(cell, {
        verdict, press: press(cell), look: choice.chosen.length > 0 ? "next" : undefined,
        label: `Choose ${cell}${verdict ? `: at best ${verdictText(verdict)}` : ""}`,
      });
    }
    for (const cell of choice.chosen) {
      marks.set(cell, { look: "chosen", label: `Let go of ${cell}`, press: press(cell) });
    }
    return marks;
  }

  /**
   * @param {{name: string, verdict?: Verdict}} move
   * @param {string} look
   */
  moveButton({ name, verdict }, look, words = name) {
    return button({
      class: look, "data-move": name, "aria-label": verdict && `${words}: ${verdictText(verdict)}`,
    }, this.guarded(() => this.match.play(name)), verdict && valueBadge(verdict), words,
    verdict && html("small", {}, ` ${verdictText(verdict).replace(verdict.value, "")}`));
  }

  /** @param {MoveChoice | null} choice */
  offeredButtons(choice) {
    const { match } = this;
    const { viewed, steps, activity, settings } = match;
    if (viewed < steps.length - 1) {
      return [
        button({ id: "latest" }, () => match.look(Infinity), "Return to the game"),
        button({ id: "from-here" }, () => match.change({ moves: settings.moves.slice(0, viewed) }),
          "Play on from here")];
    }
    return [
      ...(choice?.wholeMoves() || []).map((move) =>
        this.moveButton(move, "offer", move.name === "throw" ? "Throw" : `Play ${move.name}`)),
      !!choice?.chosen.length && button({ id: "let-go" }, () => match.letGo(), "Cancel"),
      (activity === "replying" || activity === "hinting") && match.source.cancel &&
        button({ id: "stop" }, () => match.stop(), "Stop thinking"),
      activity === "stopped" && !choice && button({ id: "go-on" }, () => match.change({}), "Go on"),
    ];
  }

  showActivity() {
    this.element.setAttribute("data-activity", this.match.activity);
  }

  show() {
    const { match } = this;
    const { steps, viewed } = match;
    const choice = viewed === steps.length - 1 ? match.choice : null;
    const focused = document.activeElement;
    const hadFocus = [this.board, this.offers, this.list].some((part) => part.contains(focused));
    const overlay = ownerMarks(steps.slice(0, viewed + 1));
    if (viewed > 0 && !choice?.chosen.length) {
      overlay.push(...lastMoveMarks(steps[viewed - 1], steps[viewed]));
    }
    const { picture, outcome, position } = steps[viewed];
    refill(this.board, pictureFigure(picture, outcome && die(outcome),
      choice ? this.marks(choice) : undefined, overlay));
    refill(this.status, ...matchStory(match));
    refill(this.offers, ...this.offeredButtons(choice));
    refill(this.list, ...(choice?.movesWith() || []).map((move) => this.moveButton(move, "chip")));
    refill(this.record, ...match.line().map(({ name, step }, index) =>
      button({ class: "chip", tabindex: -1, "aria-current": step === viewed },
        () => match.look(step), html("small", {}, `${index + 1}.\u00a0`), name)));
    refill(this.key, position && note("Position: ", code(position)), boardKey());
    this.showControls();
    this.showActivity();
    if (hadFocus) this.restoreFocus(focused?.getAttribute("data-cell"));
  }

  /** @param {string | null | undefined} cell The one that had the focus. */
  restoreFocus(cell) {
    const cells = [...this.board.querySelectorAll("[data-cell]")];
    const target = cells.find((one) => one.getAttribute("data-cell") === cell) || cells[0] ||
      this.offers.querySelector("[data-move]") || this.board;
    /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
  }
}
