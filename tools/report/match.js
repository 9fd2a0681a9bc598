// A game against the page, played by pressing the cells that a move names.

/** @type {Record<Verdict["value"], Verdict["value"]>} */
const OPPOSITE = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/**
 * By margin, then by distance, then in notation order.
 * @param {PageMove[]} moves
 */
function bestFirst(moves) {
  /** @param {Verdict} move */
  const merit = ({ value, distance }) => distance ? (value === "win" ? 1 : -1) / distance : 0;
  return moves.sort((a, b) =>
    (b.margin || 0) - (a.margin || 0) || merit(b) - merit(a) || (a.move < b.move ? -1 : 1));
}

class Match {
  /** @param {PageGame} game */
  constructor(game) {
    this.game = game;
    /** @type {(PageMove & {yours: boolean})[]} */
    this.played = [];
    this.movesFirst = true;
    /**
     * The cells pressed so far in this turn.
     * @type {string[]}
     */
    this.chosen = [];
    this.lastPressPlayed = false;
    this.board = html("div");
    this.status = html("div", { class: "status", "aria-live": "polite", tabindex: -1 });
    this.list = html("div", { class: "chips moves" });
    this.record = html("p", { id: "played", class: "note" });
    this.values = html("input", { type: "checkbox", checked: game.strategy ? undefined : "" });
    this.values.addEventListener("change", () => this.show());
    this.board.addEventListener("keydown", ({ key }) => key === "Escape" && this.choose([]));
    this.start(true);
  }

  element() {
    return columns([this.board], [
      html("div", { class: "controls" },
        button({ id: "play-first" }, () => this.start(true), "New game"),
        button({ id: "play-second" }, () => this.start(false), "New game, moving second"),
        button({ id: "undo" }, () => this.undo(), "Undo"),
        !this.game.strategy && html("label", {}, this.values, " Show values")),
      this.status,
      this.list,
      this.record,
    ]);
  }

  position(plies = this.played.length) {
    return plies === 0 ? this.game.root : this.played[plies - 1].next;
  }

  isYourTurn() {
    const last = this.played[this.played.length - 1];
    return last ? last.yours === last.stays : this.movesFirst;
  }

  /** @param {boolean} movesFirst */
  start(movesFirst) {
    this.movesFirst = movesFirst;
    this.played = [];
    this.reply();
  }

  /**
   * The second click of a double click must not play another turn.
   * @param {() => void} action
   * @returns {(event: UIEvent) => void}
   */
  guarded(action) {
    return (event) => {
      if (event.detail > 1 && this.lastPressPlayed) return;
      const plies = this.played.length;
      action();
      this.lastPressPlayed = this.played.length > plies;
    };
  }

  /** @param {PageMove} move */
  play(move) {
    this.played.push({ ...move, yours: true });
    this.reply();
  }

  reply() {
    // A draw may let a player move again without end.
    for (let left = 1000; !this.isYourTurn() && left > 0; --left) {
      const moves = this.game.moves(this.position());
      if (moves.length === 0) break;
      const best = moves.filter((move) =>
        verdictText(move) === verdictText(moves[0]) && move.distance === moves[0].distance);
      this.played.push({ ...best[Math.floor(Math.random() * best.length)], yours: false });
    }
    this.choose([]);
  }

  undo() {
    const last = this.played.map(({ yours }) => yours).lastIndexOf(true);
    if (last >= 0) this.played.length = last;
    this.choose([]);
  }

  /** @param {string[]} cells */
  choose(cells) {
    this.chosen = cells;
    this.show();
  }

  /**
   * The moves that go on from these cells, each with the cells that it still needs. Cells that a
   * '+' joins may come in any order.
   * @param {string[]} pressed
   */
  movesWith(pressed) {
    const names = [...namedSpots(this.game.picture(this.position()).spots).keys()];
    return this.game.moves(this.position()).flatMap((move) => {
      const rest = cellsOf(move.move, names);
      const anyOrder = move.move.includes("+");
      for (const cell of pressed) {
        const place = rest.indexOf(cell);
        if (place < 0 || (place > 0 && !anyOrder)) return [];
        rest.splice(place, 1);
      }
      return [{ ...move, rest, open: anyOrder ? rest : rest.slice(0, 1) }];
    });
  }

  /** @param {string} cell */
  press(cell) {
    const goesOn = this.movesWith([...this.chosen, cell]);
    if (goesOn.length === 1 && goesOn[0].rest.length === 0) return this.play(goesOn[0]);
    if (goesOn.length > 0) return this.choose([...this.chosen, cell]);
    const whole = this.movesWith(this.chosen).filter(({ rest }) => rest.length === 0);
    return whole.length === 1 ? this.play(whole[0]) : this.choose([]);
  }

  /** A cell has the value of the best move that uses it. A chosen cell has none. */
  marks() {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const move of this.movesWith(this.chosen)) {
      for (const cell of move.open.filter((one) => !marks.has(one))) {
        const verdict = this.values.checked ? move : undefined;
        marks.set(cell, {
          verdict,
          label: `Choose ${cell}${verdict ? `: at best a ${verdictText(verdict)}` : ""}`,
          press: this.guarded(() => this.press(cell)),
        });
      }
    }
    for (const cell of this.chosen) {
      const press = this.guarded(() => this.press(cell));
      marks.set(cell, { selected: true, label: `${cell}, chosen`, press });
    }
    return marks;
  }

  /** The reader's first mistake, which a table never gives back. */
  review() {
    if (this.game.strategy) return null;
    const ply = this.played.findIndex(({ value }, index) =>
      value !== this.game.verdict(this.position(index)).value);
    if (ply < 0) return paragraph("The result never changed from the start.");
    const better = this.game.moves(this.position(ply))[0];
    return paragraph(`The result changed at ply ${ply + 1}: you played `,
      code(this.played[ply].move), ", and ", code(better.move),
      ` would have ${better.value === "win" ? "won" : "drawn"}.`);
  }

  showStatus() {
    const moves = this.game.moves(this.position());
    const replies = this.played.slice(this.played.map(({ yours }) => yours).lastIndexOf(true) + 1);
    const last = replies.length > 0 &&
      paragraph("The computer played ", code(replies.map(({ move }) => move).join(" ")), ".");
    if (moves.length === 0) {
      const { value } = this.game.verdict(this.position());
      const winner = (value === "win") === this.isYourTurn() ? "you win" : "the computer wins";
      const ending = html("b", {}, `Game over: ${value === "draw" ? "a draw" : winner}.`);
      refill(this.status, last, paragraph(ending), this.review());
      return;
    }
    const outlook = this.values.checked ? `: a ${verdictText(moves[0])} with best play` : "";
    const isWhole = this.movesWith(this.chosen).some(({ rest }) => rest.length === 0);
    const orStop = isWhole ? ", or the chosen one again to stop there" : "";
    refill(this.status, last, paragraph(html("b", {}, `Your move${outlook}. `),
      this.chosen.length === 0 ? "Press the board, or choose a move here."
        : `Press the move's next cell${orStop}.`));
  }

  show() {
    const focus = [this.board, this.list].find((part) => part.contains(document.activeElement));
    refill(this.board, pictureFigure(this.game.picture(this.position()), null, this.marks()));
    this.showStatus();
    const moves = this.movesWith(this.chosen);
    const { checked } = this.values;
    // The order would give the values away.
    if (!checked) moves.sort((a, b) => a.move < b.move ? -1 : 1);
    refill(this.list, ...moves.map((move) => button(
      { class: "chip", "data-move": move.move,
        "aria-label": checked ? `${move.move}: ${verdictText(move)}` : undefined },
      this.guarded(() => this.play(move)), checked && valueBadge(move), move.move,
      checked && move.distance !== null &&
        html("small", {}, verdictText(move).slice(move.value.length)))),
    this.chosen.length > 0 && button({ class: "chip" }, () => this.choose([]), "Cancel"));
    refill(this.record, this.played.length > 0 && "Moves so far: ",
      this.played.map(({ move }, ply) => `${ply + 1}.\u00a0${move}`).join("  "));
    if (!focus) return;
    const target = focus.querySelector("[aria-pressed=true]") ||
      focus.querySelector("button, [role=button]") || this.status;
    /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
  }
}

/** @param {PageGame} game */
function playExplanation({ strategy }) {
  if (strategy) {
    return paragraph(`The page holds a proved strategy for ${sideName(strategy)}. Take the other ` +
      "side and try to beat it, or take that side and be shown its move at each turn.");
  }
  return paragraph("The computer plays perfectly. ",
    valueBadge({ value: "win", distance: null }), " marks a cell that is part of a winning move, ",
    "and ", valueBadge({ value: "loss", distance: null }),
    " one whose moves all lose. The list gives each whole move's value.");
}

/** @returns {Section | null} */
function playSection() {
  const game = view.game();
  if (!game || game.moves(game.root).length === 0) return null;
  return { id: "play", title: "Play", body: [playExplanation(game), new Match(game).element()] };
}
