"""Random small games with throws, loops and stalling, and a plain solver in exact fractions.

The solver shares no method with the program. Each step stops the game with a tiny probability, at
the payoff of endless play. That leaves no loops to treat apart, so strategy iteration is exact, and
the values differ from the true ones by far less than a double can show.
"""

import random
from fractions import Fraction

STOP = Fraction(1, 10 ** 45)
NEVER_WON = -10 ** 20
KINDS = ("two", "seen from the mover", "win", "highest score", "lowest score", "fewest turns")


def lua(value):
    if isinstance(value, (list, tuple)):
        return "{" + ", ".join(map(lua, value)) + "}"
    return str(value).lower() if isinstance(value, (bool, int)) else f'"{value}"'


class DiceGame:
    """A place has choices. A choice has outcomes, each a weight and moves; a move is the next place
    and whether the player moves again. The last three places are a win, a loss and a draw."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.kind = KINDS[seed % len(KINDS)]
        self.for_one = self.kind not in KINDS[:2]
        self.size = self.random.randint(2, 8 if self.for_one else 5)
        self.scores = [self.random.randint(-9, 9) for _ in range(self.size + 3)]
        self.places = [[self.choices() for _ in range(self.size)] for _ in range(2)]
        if self.kind != "two":
            self.places[1] = self.places[0]

    def move(self, may_end):
        last = self.size + (3 if may_end else 0)
        ends_well = self.kind == "fewest turns" and may_end and self.random.random() < 0.3
        place = self.size + 1 if ends_well else self.random.randint(1, last)
        return place, self.random.random() < 0.4

    def choices(self):
        number, choices = self.random.randint, []
        for _ in range(number(1, 3)):
            may_end = self.random.random() < 0.6
            if self.random.random() < 0.4:
                choices.append([(1, [self.move(False)])])
            else:
                choices.append([(number(1, 5), [self.move(may_end) for _ in range(
                    self.random.choice([0, 1, 1, 1, 2, 2] if may_end else [1, 2]))])
                    for _ in range(number(2, 3))])
        return choices

    def source(self):
        opening = {"two": "", "seen from the mover": 'seen_from_mover("")'}.get(
            self.kind, f'players("You") play_for("{self.kind}")')
        return f"""-- Random: a test.
{opening}
local at = counter("at", 1, {self.size + 3})
local places, scores, ends = {lua(self.places)}, {lua(self.scores)}, {{"win", "loss", "draw"}}
local function go(step, name)
  at.value = step[1]
  if step[2] then move_again(name) else move(name) end
end
function moves(me)
  for number, choice in ipairs(places[me][at.value]) do
    if #choice == 1 then
      go(choice[1][2][1], "c" .. number)
    else
      local weights = {{}}
      for index, outcome in ipairs(choice) do weights[index] = outcome[1] end
      for index in throw(weighted(weights), "c" .. number) do
        for name, step in ipairs(choice[index][2]) do go(step, name) end
      end
    end
  end
end
function stuck() return "loss" end
function result() return ends[at.value - {self.size}] end
{"function score() return scores[at.value] end" if "score" in self.kind else ""}
"""

    def payoff(self, place, mover):
        """For the first player. A place that is not final has ended for want of a move."""
        result = {1: 1, 3: 0}.get(place - self.size, -1)
        if "score" in self.kind:
            return self.scores[place - 1] * (1 if self.kind == "highest score" else -1)
        if self.kind == "fewest turns":
            return 0 if result == 1 else NEVER_WON
        return result if mover == 0 else -result

    def options(self, place, mover):
        """Each way to play the turn, by its name, as a list of (probability, state, payoff)."""
        options = {}
        for number, choice in enumerate(self.places[mover][place - 1], 1):
            total, partial = sum(weight for weight, _ in choice), {(): []}
            for index, (weight, moves) in enumerate(choice, 1):
                steps = [self.step(mover, *move) for move in moves] or [
                    (None, self.payoff(place, mover) - (self.kind == "fewest turns"))]
                partial = {names + (f"c{number}:{index}:{name}",) * (len(steps) > 1):
                           [*earlier, (Fraction(weight, total), *step)]
                           for names, earlier in partial.items()
                           for name, step in enumerate(steps, 1)}
            options.update({names or (f"c{number}",): steps for names, steps in partial.items()})
        return options

    def step(self, mover, place, again):
        mover = mover if again or self.for_one else 1 - mover
        cost = self.kind == "fewest turns" and (place > self.size or not again)
        if place > self.size:
            return None, self.payoff(place, mover) - cost
        return (place, mover), -cost

    def values(self, fixed=None):
        """Each state's payoff for the first player. `fixed` leaves some states one option."""
        endless = {"win": -1, "fewest turns": NEVER_WON}.get(
            self.kind, NEVER_WON if self.for_one else 0)
        states = [(place, mover) for place in range(1, self.size + 1)
                  for mover in range(1 if self.for_one else 2)]
        options = {state: self.options(*state) for state in states}
        for state, name in (fixed or {}).items():
            options[state] = {name: options[state][name]}
        strategy = {state: next(iter(options[state].values())) for state in states}
        while True:
            values = chain_values(strategy, endless)

            def worth(steps):
                return sum(share * (payoff + values.get(own, 0)) for share, own, payoff in steps)

            for mover, pick in ((1, min), (0, max)):
                best = {state: pick(options[state].values(), key=worth)
                        for state in states if state[1] == mover}
                better = {state: steps for state, steps in best.items()
                          if worth(steps) != worth(strategy[state])}
                if better:
                    strategy.update(better)
                    break
            else:
                return values

    def odds(self, values, state):
        """In the program's units, for the player to move. None if the game may never end well."""
        value = values[state] * (1 if state[1] == 0 else -1)
        if value < -10 ** 9:
            return None
        if self.kind in KINDS[:3]:
            return (value + 1) / 2
        return value if self.kind == "highest score" else -value


def chain_values(strategy, endless):
    """Gauss-Jordan elimination. The key None holds a row's constant."""
    rows = {}
    for state, steps in strategy.items():
        row = rows[state] = {None: STOP * endless}
        for share, target, payoff in steps:
            row[None] += (1 - STOP) * share * payoff
            if target:
                row[target] = row.get(target, 0) + (1 - STOP) * share
    for state, row in rows.items():
        rest = 1 - row.pop(state, 0)
        for key in row:
            row[key] /= rest
        for other in rows.values():
            factor = other.pop(state, 0)
            for key, term in row.items() if factor else ():
                other[key] = other.get(key, 0) + factor * term
    return {state: row[None] for state, row in rows.items()}
