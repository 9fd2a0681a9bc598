// RAMbots' board. Every robot and beacon bears its colour's letter.

/**
 * @typedef {{at: string, facing: string, goals: string[], pool: string[]}} Robot
 * @typedef {{at: string, upright: boolean}} Beacon
 * @typedef {{bots: Record<string, Robot>, beacons: Record<string, Beacon>}} Arena
 */

/**
 * @param {Arena} arena
 * @param {string[]} touched Cells to pick out.
 */
function arenaFigure({ bots, beacons }, touched = []) {
  const spots = gridSpots(8).map((spot) =>
    touched.includes(spot.name || "") ? { ...spot, look: "tile touched" } : spot);
  const words = [];
  for (const [colour, { at, upright }] of Object.entries(beacons)) {
    const shape = upright ? { width: 0.6 } : { width: 0.74, height: 0.42 };
    spots.push({
      shape: upright ? "disc" : "box", ...gridPlace(at), ...shape, look: `${colour}`,
      text: colour[0],
    });
    words.push(`${colour} beacon ${upright ? "upright" : "lying"} on ${at}`);
  }
  for (const [colour, { at, facing }] of Object.entries(bots)) {
    const way = ["N", "E", "S", "W"].indexOf(facing);
    spots.push({
      shape: way < 0 ? "box" : "arrow", ...gridPlace(at), width: way < 0 ? 0.78 : 0.96,
      turn: 90 * way, look: `${colour}`, text: colour[0].toUpperCase(),
    });
    words.push(`${colour} robot on ${at}, ${way < 0 ? "upright" : "facing " + facing}`);
  }
  return html("figure", {}, drawArena(spots, words.join("; ")), html("figcaption", {},
    "Capitals are robots: a square stands upright, and a triangle lies and points. Small " +
    "letters are beacons: a disc stands, and a bar lies."));
}

/** @param {Arena} arena */
const robotsTable = ({ bots }) => table(["Robot", "Goals, next first", "Pool"],
  Object.entries(bots).map(([colour, { goals, pool }]) =>
    [colour, goals.join(" ") || "none", pool.join(" ") || "empty"]));

const precedenceText = () => `Precedence, from the top: ${result.scenario.precedence.join(", ")}.`;

/** @param {Record<string, string[]>} programs */
const programsLine = (programs) => Object.entries(programs).flatMap(([colour, actions], index) =>
  [`${index ? ", " : ""}${colour} `, code(actions.join(" ") || "nothing")]);
