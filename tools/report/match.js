// A game played on the page. A MatchSource knows the rules: a report's own table, or the server.

/** In milliseconds: long enough to see one's own move before the reply. */
const pace = { reply: 600 };

class Match {
  /**
   * @param {MatchSource} source
   * @param {string} storageKey Under which the game outlasts a reload.
   */
  constructor(source, storageKey) {
    this.source = source;
    this.storageKey = storageKey;
    /** @type {MatchSettings} */
    this.settings = { moves: [], seat: "first", ...source.defaults, ...recalled(storageKey) };
    /** @type {MatchStep[]} */
    this.steps = [];
    /** The step that the board shows. */
    this.viewed = 0;
    /** @type {MoveChoice | null} */
    this.choice = null;
    /** @type {Hints | null} */
    this.hints = null;
    /** @type {"loading" | "replying" | "hinting" | "stopped" | "ready"} */
    this.activity = "loading";
    /** Answers that were asked for before the latest change are dropped. */
    this.changes = 0;
    this.view = new MatchView(this);
    this.change({});
  }

  last() {
    return this.steps[this.steps.length - 1];
  }

  /** @param {MatchStep} step */
  isPersonsTurn(step) {
    return isForOne() || ["both", step.to_move].includes(this.settings.seat);
  }

  /** @param {Partial<MatchSettings>} settings */
  async change(settings) {
    const change = ++this.changes;
    Object.assign(this.settings, settings);
    this.activity = "loading";
    this.view.showActivity();
    // After an error the board stays as it was, and "Go on" tries these moves again.
    const steps = await this.source.line(this.settings.moves);
    if (change !== this.changes) return;
    this.choice = this.hints = null;
    if (steps) {
      this.steps = steps;
      this.settings.moves = steps.slice(1).map(({ move }) => move || "");
      remember(this.storageKey, this.settings);
    }
    this.viewed = this.steps.length - 1;
    if (!steps) return this.show("stopped");
    if (this.last().result) return this.show("ready");
    return this.isPersonsTurn(this.last()) ? this.offerMoves(change) : this.reply(change);
  }

  /** @param {Match["activity"]} activity */
  show(activity = this.activity) {
    this.activity = activity;
    if (this.steps.length > 0) this.view.show();
  }

  /** @param {number} change */
  async offerMoves(change) {
    const { picture, moves = [] } = this.last();
    this.choice = new MoveChoice(picture, moves.map((move) => ({ move })));
    if (!this.settings.hints) return this.show("ready");
    this.show("hinting");
    const hints = await this.source.hints(this.settings.moves);
    if (change !== this.changes) return;
    this.hints = hints;
    if (hints) this.choice = new MoveChoice(picture, hints.moves, this.choice.chosen);
    this.show("ready");
  }

  /** @param {number} change */
  async reply(change) {
    this.show("replying");
    const [move] = await Promise.all([
      this.source.reply(this.settings.moves, this.settings.opponent),
      new Promise((resolve) => setTimeout(resolve, pace.reply)),
    ]);
    if (change !== this.changes) return;
    if (move) this.play(move);
    else this.show("stopped");
  }

  stop() {
    ++this.changes;
    this.source.cancel?.();
    this.show("stopped");
  }

  /** @param {string} choice If it is a throw, chance picks the step that is taken. */
  play(choice) {
    if (this.activity === "loading") return;
    const outcomes = (this.last().throws || []).filter((one) => one.choice === choice);
    let drawn = Math.random() * outcomes.reduce((sum, { weight }) => sum + weight, 0);
    const move = outcomes.find(({ weight }) => (drawn -= weight) < 0)?.move ?? choice;
    this.change({ moves: [...this.settings.moves, move] });
  }

  /** The moves as --moves takes them, each with its last step. The last may be only begun. */
  line() {
    return this.steps.flatMap(({ move, awaits_move: awaitsMove }, step, steps) => {
      if (step === 0 || (awaitsMove && step < steps.length - 1)) return [];
      const thrown = steps[step - 1].awaits_move ? `${steps[step - 1].move}:` : "";
      return [{ name: thrown + move, step, isWhole: !awaitsMove }];
    });
  }

  /** @param {string} cell */
  press(cell) {
    if (this.activity === "loading") return;
    const move = this.choice?.press(cell);
    if (move) this.play(move);
    else this.show();
  }

  letGo() {
    if (this.choice) this.choice.chosen = [];
    this.show();
  }

  /** Back to before the last move of a person. */
  undo() {
    const ply = this.steps.slice(0, -1).map((step) => this.isPersonsTurn(step)).lastIndexOf(true);
    if (ply >= 0) this.change({ moves: this.settings.moves.slice(0, ply) });
  }

  /** @param {number} ply */
  look(ply) {
    this.viewed = Math.max(0, Math.min(this.steps.length - 1, ply));
    this.letGo();
  }
}

// A browser may forbid storage. The page then works, and only forgets.

/** @param {string} key */
function recalled(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) || "{}");
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value */
function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // See above.
  }
}
