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
  selected?: boolean;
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
