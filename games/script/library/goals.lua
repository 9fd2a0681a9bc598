-- What a game is played for, and what cannot go with chance or with one player.
local faults = require("faults")
local position = require("position")

local raise = faults.raise
local goals = {}

--- As in solver/odds/chance_game.hpp.
goals.numbers = {win = 0, ["highest score"] = 1, ["lowest score"] = 2, ["fewest turns"] = 3}

--- Once the file has run, gives a game for one its goal. A game for two has none.
function goals.settle(game)
  game.is_for_one = game.players and #game.players == 1
  if game.is_for_one or game.has_chance then
    if game.hooks.history then raise("a game with chance, or for one, cannot have function history") end
    if game.swap_rule then raise("a game with chance, or for one, cannot have swap_rule") end
  end
  if game.deal and game.has_chance then
    raise("a game with throws or draws cannot shuffle its set-up; deal with draw, in its first moves")
  end
  if not game.is_for_one then
    if game.goal then
      faults.raise_at(game.goal_line, "play_for is for a game for one, with players('You'); two players play to win")
    end
    return
  end
  if game.swaps then faults.raise_at(game.swaps_line, "a game for one cannot be seen_from_mover") end
  for _, field in ipairs(position.fields) do
    if field.is_by_player then raise("declare players before the counters %s, which has one for each", field.name) end
  end
  game.goal = game.goal or game.hooks.score and "highest score" or "win"
  if string.find(game.goal, "score") and not game.hooks.score then
    faults.raise_at(game.goal_line, "a game for the %s needs function score()", game.goal)
  end
  if game.deal and string.find(game.goal, "score") then
    raise("a game for a score cannot shuffle its set-up; deal with draw, in its first moves")
  end
  -- Without chance, a puzzle is either won or not, so the question is how soon.
  if game.goal == "win" and not game.has_chance then game.goal = "fewest turns" end
end

return goals
