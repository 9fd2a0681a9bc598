// A game against the table, played by pressing pieces.

class FourmiMatch {
  constructor() {
    this.table = new FourmiTable(result.table);
    /** @type {TableMove[]} */
    this.played = [];
    /** The reader makes the plies of this parity. */
    this.seat = 0;
    /** The cells pressed so far in this turn. */
    this.chosen = 0;

    this.board = html("div");
    this.status = html("div", { class: "status", "aria-live": "polite", tabindex: -1 });
    this.list = html("div", { class: "chips moves" });
    this.values = html("input", { type: "checkbox", checked: "" });
    this.values.addEventListener("change", () => this.show());
    this.board.addEventListener("keydown", ({ key }) => key === "Escape" && this.choose(0));
    this.start(0);
  }

  element() {
    return columns([this.board], [
      html("div", { class: "controls" },
        button({ id: "play-first" }, () => this.start(0), "Play first"),
        button({ id: "play-second" }, () => this.start(1), "Play second"),
        button({ id: "undo" }, () => this.undo(), "Undo"),
        html("label", {}, this.values, " Show values")),
      this.status,
      this.list,
    ]);
  }

  /** @returns {number} */
  position(plies = this.played.length) {
    return this.played.slice(0, plies).reduce((bits, { cells }) => bits ^ cells, result.table.root);
  }

  /** @param {number} seat */
  start(seat) {
    this.seat = seat;
    this.played = [];
    this.reply();
  }

  /** @param {TableMove} move */
  play(move) {
    this.played.push(move);
    this.reply();
  }

  reply() {
    const moves = this.table.moves(this.position());
    if (moves.length > 0 && this.played.length % 2 !== this.seat) {
      const best = moves.filter((move) => verdictText(move) === verdictText(moves[0]));
      this.played.push(best[Math.floor(Math.random() * best.length)]);
    }
    this.choose(0);
  }

  undo() {
    const plies = this.played.length;
    const earlier = plies - (plies % 2 === this.seat ? 2 : 1);
    if (earlier >= 0) this.played.length = earlier;
    this.choose(0);
  }

  /** @param {number} cells */
  choose(cells) {
    this.chosen = cells;
    this.show();
  }

  /**
   * The moves that use all these cells.
   * @param {number} cells
   */
  movesWith(cells) {
    return this.table.moves(this.position()).filter((move) => (move.cells & cells) === cells);
  }

  /**
   * What pressing a cell does. A chosen cell, pressed again, plays the move as it stands.
   * @param {number} cell One bit.
   * @param {string} name
   * @returns {Mark | null}
   */
  markOf(cell, name) {
    const selected = (this.chosen & cell) !== 0;
    const cells = this.chosen | cell;
    const moves = this.movesWith(cells);
    if (moves.length === 0 || (this.position() & cells) === 0) return null;
    const whole = selected || moves.length === 1 ? moves.find((one) => one.cells === cells) : null;
    const verdict = this.values.checked ? whole || moves[0] : undefined;
    return {
      selected,
      verdict,
      label: (whole ? `Play ${whole.move}` : `Choose ${name}`) +
        (verdict ? `: ${verdictText(verdict)}` : ""),
      press: () => whole ? this.play(whole) : this.choose(cells),
    };
  }

  showBoard() {
    const position = this.position();
    let cell = 0;
    const text = result.position.replace(/[o.]/g, () => position >> cell++ & 1 ? "o" : ".");
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    pyramidCells(text).forEach(({ name }, index) => {
      const mark = this.markOf(1 << index, name);
      if (mark) marks.set(name, mark);
    });
    refill(this.board, drawBoard(fourmiSpots(text, marks), `The position ${text}`, marks));
  }

  /** The reader's one possible mistake: the table never gives a win back. */
  review() {
    const ply = this.played.findIndex(({ value }, index) =>
      value === "loss" && this.table.wins(this.position(index)));
    if (ply < 0) return paragraph("The result never changed from the start.");
    return paragraph(`The result changed at ply ${ply + 1}: you played `,
      code(this.played[ply].move), ", and ", code(this.table.moves(this.position(ply))[0].move),
      " would have won.");
  }

  showStatus() {
    const plies = this.played.length;
    const moves = this.table.moves(this.position());
    const yours = plies % 2 === this.seat;
    const last = yours && plies > 0 &&
      paragraph("The table played ", code(this.played[plies - 1].move), ".");
    if (moves.length === 0) {
      const won = this.table.wins(this.position()) === yours;
      const ending = html("b", {}, `Game over: ${won ? "you win" : "the table wins"}.`);
      refill(this.status, last, paragraph(ending), this.review());
      return;
    }
    const outlook = this.values.checked ? `: a ${verdictText(moves[0])} with best play` : "";
    refill(this.status, last, paragraph(html("b", {}, `Your move${outlook}. `), this.chosen
      ? "Press the piece again to take it, another to take that too, or a dashed ring to raise it."
      : "Press a piece, or choose a move here."));
  }

  show() {
    const focus = [this.board, this.list].find((part) => part.contains(document.activeElement));
    this.showBoard();
    this.showStatus();
    const moves = this.movesWith(this.chosen);
    // The order would give the values away.
    if (!this.values.checked) moves.sort((a, b) => a.move < b.move ? -1 : 1);
    refill(this.list, ...moves.map((move) => button(
      { class: "chip", "data-move": move.move, "aria-label": this.values.checked
        ? `${move.move}: ${verdictText(move)}` : undefined },
      () => this.play(move), this.values.checked && valueBadge(move), move.move,
      this.values.checked && html("small", {}, ` in ${move.distance}`))),
    this.chosen !== 0 && button({ class: "chip" }, () => this.choose(0), "Cancel"));
    if (!focus) return;
    const target = focus.querySelector("[aria-pressed=true]") ||
      focus.querySelector("button, [role=button]") || this.status;
    /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
  }
}

/** @returns {Section | null} */
function playSection() {
  if (!result.table || result.moves.length === 0) return null;
  const explanation = paragraph("The table plays perfectly. You see the pyramid from above, and " +
    "higher pieces are lighter. ", valueBadge({ value: "win", distance: null }),
  " marks a piece with which you can win, and ", valueBadge({ value: "loss", distance: null }),
  " one with which every move loses.");
  return { id: "play", title: "Play", body: [explanation, new FourmiMatch().element()] };
}

view.sections.splice(view.sections.indexOf(rulesSection), 0, playSection);
