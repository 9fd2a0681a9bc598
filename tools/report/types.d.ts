// What the page's scripts share. schemas/ describes the results in full.

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;

interface Verdict {
  value: "win" | "loss" | "draw" | "unknown";
  distance: number | null;
  margin?: number | null;
  no_result_within?: number;
  at_least?: "draw";
  at_most?: "draw";
}

interface ScoredMove extends Verdict {
  move: string;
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

interface PageMove extends ScoredMove {
  next: any;
  /** Its player moves again. */
  stays: boolean;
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
}

/** A position of a match, and the move that led to it. */
interface MatchStep {
  move?: string;
  to_move: Seat;
  picture: Picture;
  /** Only the last step has the rest: its legal moves, or else how the game ended for its mover. */
  moves?: string[];
  position?: string;
  result?: Verdict["value"];
  ending?: string;
}

interface Hints {
  /** Best first. */
  moves: ScoredMove[];
  /** A move to try, where no best one is proved. */
  estimate?: string;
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
