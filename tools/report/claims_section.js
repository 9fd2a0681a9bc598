// Claims with their verdicts: first the reader's own, then those that come with the game.

/**
 * @param {Claim["verdict"]} verdict
 * @param {string} statement
 * @param {Child[]} evidence
 */
function claimCard(verdict, statement, ...evidence) {
  const signs = { holds: "✓ Holds", fails: "✗ Fails", unsettled: "? Unsettled" };
  const stamp = html("span", { class: `stamp ${verdict}` }, signs[verdict]);
  return html("article", { class: "claim" }, html("h3", {}, stamp, " ", statement), ...evidence);
}

/** @param {Claim} claim */
const builtInClaim = (claim) => claimCard(claim.verdict, claim.statement,
  claim.stand_in &&
    note(`This cannot be proved as it stands. The verdict is on a stand-in: ${claim.stand_in}`),
  claim.evidence.reason && paragraph(`Unsettled: ${claim.evidence.reason}.`),
  ...(view.evidence ? view.evidence(claim) : []));

/** @param {any} claim As `check` gives it. */
function ownClaim(claim) {
  const evidence = claim.counterexample || claim.evidence;
  const cases = claim.cases === 1 ? "" : `, in each of ${grouped(claim.cases)} cases`;
  const rules = Object.entries(evidence.rules).map(([name, value]) => `--${name} ${value}`);
  return claimCard(claim.verdict, `${claim.id}: ${claim.statement}${cases}`,
    claim.note && paragraph(claim.note),
    paragraph(`Found${evidence.case ? " with " + evidence.case : ""}: ${evidence.found}`,
      evidence.compared_with && `, against ${evidence.compared_with.found}`, ". ",
      claim.basis === "estimate" && html("b", {}, "This is a playtest, not a proof.")),
    claim.steps ? lineStepper(claim.steps)
      : evidence.line && evidence.line.length > 0 &&
        note("Best play: ", code(evidence.line.join(" "))),
    note("Under ", code([evidence.game, ...rules].join(" ").trim()),
      ...(evidence.position ? [", from ", code(evidence.position)] : [])));
}

/** @returns {Section | null} */
function claimsSection() {
  const body = [...(result.own_claims || []).map(ownClaim),
    ...(result.claims || []).map(builtInClaim)];
  return body.length > 0 ? { id: "claims", title: "Claims", body } : null;
}
