// The page of `serve`: a match whose rules and opponent are on the server.

/** In milliseconds: how often to ask whether the game file has changed. */
const WATCH_INTERVAL = 500;

/** @implements {MatchSource} */
class ServerSource {
  constructor() {
    this.hasHints = true;
    const { seat, opponent, opening } = result;
    this.defaults = { hints: false, seat, opponent, moves: opening };
    /** @type {string[][]} */
    this.opponents = result.opponents;
    /**
     * The options that were changed on the page.
     * @type {Record<string, string>}
     */
    this.rules = recalled("rules");
    /** @type {string | undefined} */
    this.revision = undefined;
    this.isThinking = false;
    /** A cancellation must arrive before the next question does. */
    this.cancelled = Promise.resolve();
    this.problem = html("pre", { id: "problem", role: "alert" });
    this.notice = html("p", { id: "notice", role: "status" });
    this.noticePly = 0;
    this.about = html("div");
    this.onOptions = () => {};
  }

  /**
   * The answer, or null once the problem is on the page.
   * @param {string} path
   * @param {object} question
   */
  async ask(path, question = {}) {
    try {
      const response = await fetch(path, {
        method: "POST", headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ rules: this.rules, ...question }),
      });
      const answer = await response.json();
      if (response.ok) return answer;
      refill(this.problem, answer.error);
    } catch {
      this.revision = undefined;
      refill(this.problem, "The server does not answer. If solve has stopped, start it again, " +
        "and open the address that it prints.");
    }
    return null;
  }

  cancel() {
    if (this.isThinking) this.cancelled = this.ask("cancel");
    this.isThinking = false;
  }

  /** @param {string} path @param {object} question */
  async think(path, question) {
    await this.cancelled;
    this.isThinking = true;
    const asked = this.asked = this.ask(path, question);
    const answer = await asked;
    if (asked === this.asked) this.isThinking = false;
    return answer?.cancelled ? null : answer;
  }

  /** @param {string[]} moves */
  async line(moves) {
    this.cancel();
    const answer = await this.ask("line", { moves });
    if (!answer) return null;
    const { steps, revision, ...game } = answer;
    const isAnother = JSON.stringify([result.about, result.rules]) !==
      JSON.stringify([game.about, game.rules]);
    Object.assign(result, { sides: undefined }, game);
    this.revision = revision;
    remember("rules", this.rules);
    refill(this.problem);
    this.noteLostMoves(moves, steps.length - 1);
    if (isAnother) this.showAbout();
    return steps;
  }

  /**
   * The notice outlasts the computer's reply.
   * @param {string[]} moves
   * @param {number} kept
   */
  noteLostMoves(moves, kept) {
    const lost = moves.slice(kept);
    if (lost.length > 0) {
      this.noticePly = kept;
      refill(this.notice,
        `${lost[0]} is no longer legal, so these moves were taken back: ${lost.join(" ")}`);
    } else if (kept < this.noticePly || kept > this.noticePly + 1) {
      refill(this.notice);
    }
  }

  /** @param {string[]} moves @param {string} [opponent] */
  async reply(moves, opponent) {
    return (await this.think("reply", { moves, opponent }))?.move;
  }

  /** @param {string[]} moves */
  hints(moves) {
    return this.think("hints", { moves });
  }

  /** @param {{name: string, values: string, meaning: string}} option */
  optionControl({ name, values, meaning }) {
    /** @param {string} value */
    const choose = (value) => {
      this.rules[name] = value;
      this.onOptions();
    };
    const [id, chosen] = [`option-${name}`, String(result.rules[name])];
    const choices = values.split("|").flatMap((part) => {
      const [least, most] = part.split("..").map(Number);
      if (most === undefined) return [part];
      return Array.from({ length: Math.min(most - least + 1, 1000) }, (_, n) => String(least + n));
    });
    let control = menu(id, name, choices.map((one) => [one, one]), chosen, choose);
    if (choices.length >= 1000) {
      const input = html("input", { id, value: chosen, size: 8, title: values });
      input.addEventListener("change", () => choose(input.value));
      control = html("label", {}, `${name} `, input);
    }
    return paragraph(control, " ", html("span", { class: "note" }, `${capitalised(meaning)}.`));
  }

  showAbout() {
    const { title, summary, text, options } = result.about;
    const focused = document.activeElement?.id;
    document.title = title;
    refill(document.getElementsByTagName("header")[0], html("h1", {}, title),
      html("p", { class: "summary" }, summary));
    refill(this.about, columns([html("h3", {}, "Rules"), ...prose(text)],
      [options.length > 0 && html("h3", {}, "Options"), ...options.map(this.optionControl, this)]));
    if (focused) document.getElementById(focused)?.focus();
  }
}

function showServedGame() {
  const source = new ServerSource();
  const match = new Match(source, `match ${result.opening}`);
  source.onOptions = () => match.change({});
  refill(document.getElementsByTagName("main")[0], source.problem, source.notice,
    html("section", { id: "play" }, match.view.element), source.about);
  const watch = () => source.ask("revision").then((answer) => {
    if (answer && answer.revision !== source.revision && match.activity !== "loading") {
      source.revision = answer.revision;
      match.change({});
    }
    setTimeout(watch, WATCH_INTERVAL);
  });
  setTimeout(watch, WATCH_INTERVAL);
}
