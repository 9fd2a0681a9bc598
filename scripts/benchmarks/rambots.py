#!/usr/bin/env python3
"""Times RAMbots' resolver, trees, rankings and equilibria."""

import argparse
import json
import statistics
from pathlib import Path

from common import ROOT, SOLVE, median_of, report, time_once

EXAMPLES = ROOT / "examples" / "rambots"
FIVE_AGAINST_KNOWN = ["--program", "red=?????", "--program", "green=y1S g2S b3E r2S y2W"]
THREE_AGAINST_THREE = ["--program", "red=???", "--program", "green=???"]


def measure(work: str, action: str, example: str, *options: object, runs: int = 3) -> None:
    command = [SOLVE, "rambots", action, EXAMPLES / f"{example}.json", "--json", *options]
    timing = median_of(runs, command)
    result = json.loads(timing.output)
    if action == "equilibrium":
        mixed = " and ".join(str(len(mixture)) for mixture in result["strategies"].values())
        remark = f"value {result['value']}, gap {result['gap']:.1g}, mixing {mixed}"
    elif action == "tree":
        remark = f"{result['combinations']:,} combinations, {result['outcomes']:,} outcomes"
    else:
        remark = f"best payoff {result['ranking'][0]['payoff']:g}"
    report(work, timing, remark)


def survey(seeds: int) -> None:
    """The first round's equilibrium with all five actions, over random starts."""
    seconds = []
    for seed in range(1, seeds + 1):
        start = time_once([SOLVE, "rambots", "new", "--seed", seed]).output
        timing = time_once([SOLVE, "rambots", "equilibrium", "-", "--actions", 5, "--json"], start)
        result = json.loads(timing.output)
        remark = f"value {result['exact_value'] or result['value']}"
        report(f"equilibrium, 5 actions, seed {seed}", timing, remark)
        seconds.append(timing.cpu)
    print(f"CPU time: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, help="only solve this many random starts")
    starts = parser.parse_args().starts
    if starts:
        survey(starts)
        return

    timing = median_of(3, [Path(SOLVE).with_name("rambots_rounds")])
    rate = int(timing.output.split()[0]) / timing.cpu / 1e6
    report("rounds of 5 actions a side, 1 thread", timing, f"{rate:.1f} million a second")
    measure("tree, 5 hidden against 5 known", "tree", "start", *FIVE_AGAINST_KNOWN)
    measure("best, 5 hidden against 5 known", "best", "start", *FIVE_AGAINST_KNOWN)
    measure("tree, 3 hidden against 3", "tree", "start", *THREE_AGAINST_THREE)
    measure("best, worst case, 5 actions a side", "best", "start", "--against", "worst")
    for example in ("start", "mixed", "midgame"):
        for actions in (3, 5):
            measure(f"equilibrium, {actions} actions, {example}", "equilibrium", example,
                    "--actions", actions, runs=3 if actions == 3 else 1)
    measure("equilibrium, 2 rounds of 2 actions", "equilibrium", "start", "--actions", 2,
            "--rounds", 2, runs=1)
    four = time_once([SOLVE, "rambots", "new", "--players", 4]).output
    report("best, sampled, 4 players", median_of(3, [SOLVE, "rambots", "best", "-"], four))
    timing = time_once([SOLVE, "rambots", "playtest", "--policy", "planner", "--baseline", "greedy",
                        "--json"])
    estimates = json.loads(timing.output)["estimates"]
    figures = {name: one["estimate"] for name, one in estimates.items()}
    report("1,000 games, planner against greedy", timing,
           f"wins {figures['policy_wins']:.1%}, in {figures['rounds']:.1f} rounds")


if __name__ == "__main__":
    main()
