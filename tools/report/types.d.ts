// What the page's scripts share. schemas/ describes the results in full.

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Null stands for an infinite bound. */
interface Bounds {
  low: number | null;
  high: number | null;
  infinite?: boolean;
}

/** What the page knows of a game with chance, or of a game for one. */
interface OddsGame {
  key: "chance" | "expected_score" | "expected_turns";
  heading: string;
  for_one: boolean;
  has_chance: boolean;
}

interface Verdict {
  /** With the last two, it has one of the three bounds below. */
  value: "win" | "loss" | "draw" | "unknown" | "chance" | "score";
  distance: number | null;
  margin?: number | null;
  no_result_within?: number;
  at_least?: "draw";
  at_most?: "draw";
  chance?: Bounds;
  expected_score?: Bounds;
  expected_turns?: Bounds;
  /** Among moves with odds: best play makes this one. */
  best?: boolean;
}

interface ScoredMove extends Verdict {
  move: string;
}

interface ScoredOutcome extends Verdict {
  outcome: string;
  probability: number;
  moves: ScoredMove[];
}

type Seat = "first" | "second";

/** One thing on a board. A cell is 100 units wide. */
interface GallerySpot {
  svg: string;
  /** Higher ones are drawn later. */
  layer: number;
  /** Left, top, right and bottom. */
  box: number[];
  /** A move that names it is marked, and played, here. */
  name?: string;
  round?: boolean;
  hexagon?: boolean;
  /** It is only text. */
  label?: boolean;
  /** It belongs to the player whose move made it appear. */
  goes_to_mover?: boolean;
  /** It shows only when a move can use it. */
  unseen?: boolean;
}

interface Picture {
  /** Places in the gallery. */
  spots: number[];
  description: string;
  caption?: string;
  /** The last move's rings, as SVG. */
  marks?: string;
}

/** A move, or a throw with its outcome, as in tools/play/playable.hpp. */
interface PageStep {
  move: string;
  /** Its player moves again. */
  stays?: boolean;
  /** The rest is for a throw. */
  outcome?: string;
  forced?: string;
  awaits_move?: boolean;
  /** What the player chose, and how likely this step is among that choice's. */
  choice?: string;
  weight?: number;
}

/** A throw has the verdict of its choice. */
interface PageMove extends PageStep, Verdict {
  next: any;
}

/** A game to play on the page. Only it knows what its positions are. */
interface PageGame {
  root: any;
  /** If it holds only one side's strategy. */
  strategy?: Seat;
  verdict(position: any): Verdict;
  /** Best first. A finished game has none. */
  moves(position: any): PageMove[];
  picture(position: any): Picture;
  /** Why a finished game has ended, if the game says. */
  ending(position: any): string;
  /** Of a finished game for one. */
  score?(position: any): number | undefined;
}

/** A position of a match, and the step that led to it. */
interface MatchStep extends Partial<PageStep> {
  to_move: Seat;
  picture: Picture;
  position?: string;
  /** Only the last step has the rest: its choices, or else how the game ended for its mover. */
  moves?: string[];
  /** The steps of those choices that are throws. */
  throws?: { choice: string; move: string; weight: number }[];
  score?: number;
  result?: Verdict["value"];
  ending?: string;
}

interface Hints {
  /** Best first. */
  moves: ScoredMove[];
  /** A move to try, where no best one is proved. */
  estimate?: { move: string; points: number };
}

interface MatchSettings {
  moves: string[];
  seat: Seat | "both";
  hints: boolean;
  opponent?: string;
}

/** What a match asks about a line of moves. There is no answer after an error or a cancellation. */
interface MatchSource {
  hasHints: boolean;
  defaults: Partial<MatchSettings>;
  /** Each a player's name, and its words. */
  opponents?: string[][];
  /** The start, and a step for each move, as far as they are legal. */
  line(moves: string[]): Promise<MatchStep[] | null>;
  reply(moves: string[], opponent?: string): Promise<string | undefined>;
  hints(moves: string[]): Promise<Hints | null>;
  cancel?(): void;
  review?(moves: string[]): Child;
}

interface Step {
  move?: string | null;
  position: string;
  picture: Picture;
  to_move: Seat;
  result?: "win" | "loss" | "draw";
}

interface Estimate {
  estimate: number;
  low: number;
  high: number;
  samples: number;
}

interface Claim {
  id: string;
  statement: string;
  stand_in?: string;
  verdict: "holds" | "fails" | "unsettled";
  evidence: any;
}

/** What is drawn over a named spot. */
interface Mark {
  verdict?: Verdict;
  look?: "chosen" | "next";
  /** With these two, the spot is a button. */
  press?: (event: UIEvent) => void;
  label?: string;
}

interface Section {
  id: string;
  title: string;
  body: Child[];
}

interface Bar {
  label: string;
  value: number;
  text: string;
  /** An estimate's interval. */
  range?: [number, number];
}

/** What a game's own script may replace. */
interface View {
  game: () => PageGame | undefined;
  evidence?: (claim: Claim) => Child[];
  /** In the page's order. One that has nothing to show returns null. */
  sections: (() => Section | null)[];
}
