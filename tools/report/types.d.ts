// What the page's scripts share. schemas/ describes the results in full.

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;

interface Verdict {
  value: "win" | "loss" | "draw" | "unknown";
  distance: number | null;
  no_result_within?: number;
  at_least?: "draw";
  at_most?: "draw";
}

interface ScoredMove extends Verdict {
  move: string;
}

interface Step {
  move?: string | null;
  position: string;
  drawing: string;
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

/** One thing on a board, centred on (x, y). The unit is a cell, and y grows downwards. */
interface Spot {
  x: number;
  y: number;
  shape: "disc" | "box" | "arrow" | "label";
  /** Classes of page.css. */
  look?: string;
  width?: number;
  height?: number;
  /** For an arrow: degrees clockwise from north. */
  turn?: number;
  text?: string;
  /** The cell's name. A move whose name begins with it is marked here. */
  name?: string;
}

/** What is drawn over a named spot. */
interface Mark {
  verdict?: Verdict;
  selected?: boolean;
  /** With these two, the spot is a button. */
  press?: () => void;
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
  /** Later spots are drawn over earlier ones. Without it, the game's text drawing is shown. */
  spots?: (step: Step) => Spot[];
  /** A line under the board. */
  caption?: (step: Step) => string;
  evidence?: (claim: Claim) => Child[];
  /** In the page's order. One that has nothing to show returns null. */
  sections: (() => Section | null)[];
}
