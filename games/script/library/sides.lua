-- Under seen_from_mover the hooks only ever run for player 1. A file that reads `me` to give player 2
-- other rules would be solved as another game. So the hooks are also run for player 2, on the
-- positions of a few random games, and must do the same there.
local chance = require("chance")
local faults = require("faults")
local mistakes = require("mistakes")
local moves = require("moves")
local position = require("position")
local symmetries = require("symmetries")

local games, most_positions = 4, 120

local function mapped(words, slot_map)
  local image = {}
  for index = 1, #words do image[index] = 0 end
  for _, slot in ipairs(slot_map) do
    local code = math.floor(words[math.floor(slot.from / 32) + 1] / 2 ^ (slot.from % 32)) % 2 ^ slot.width
    local word = math.floor(slot.to / 32) + 1
    image[word] = image[word] + slot.codes[code + 1] * 2 ^ (slot.to % 32)
  end
  return image
end

--- What the hooks say of a position, as one text, with each successor taken through `slot_map`; and
--- the successors.
local function outcome(hooks, words, me, slot_map)
  local successors, texts = {}, {}
  position.load(words)
  local mark = ""
  chance.on_no_move(function() hooks.stuck_after_throw(me, 3 - me) end)
  moves.begin(function(again)
    if type(again) == "number" then
      mark = again % moves.marks.step == moves.marks.throw_end and "" or "mark " .. again
      texts[#texts + 1] = mark
      return
    end
    local after = {unpack(position.words, 1, #words)}
    successors[#successors + 1] = {words = after, again = again}
    texts[#texts + 1] = table.concat(slot_map and mapped(after, slot_map) or after, " ") .. tostring(again) .. mark
  end)
  local result = hooks.result(me, 3 - me) or hooks.moves(me, 3 - me)
  table.sort(texts)
  return tostring(result) .. table.concat(texts), successors
end

return function(game, identity)
  local line
  for _, name in ipairs{"moves", "result", "stuck"} do
    line = line or game.hooks[name] and mistakes.line_that_reads_sides(game.hooks[name])
  end
  if not line then return end

  -- score(player) is asked about both players in any case, so scores are left out.
  local function ending(hook)
    return hook and function(me, you)
      local word = hook(me, you)
      return word == "score" and "draw" or word
    end
  end
  local hooks = require("hooks"){moves = game.hooks.moves, result = ending(game.hooks.result),
                                 stuck = ending(game.hooks.stuck)}
  -- A file may use `me` for its pieces, for its directions, for both, or only for its counters.
  local turn = game.turn or identity
  local views = {symmetries.slot_map(turn, game.swaps), symmetries.slot_map(identity, {}),
                 symmetries.slot_map(turn, {}), symmetries.slot_map(identity, game.swaps)}
  local handed_over = views[1]
  local start, random = {unpack(position.words, 1, math.ceil(position.bits / 32))}, 1
  for _ = 1, games do
    local words = start
    for _ = 1, most_positions / games do
      local is_sound, expected, successors = pcall(outcome, hooks, words, 1)
      -- The solve itself reports such a mistake, with its position.
      if moves.take_waiting_error() or not is_sound then return end
      while views[1] and select(2, pcall(outcome, hooks, mapped(words, views[1]), 2, views[1])) ~= expected do
        moves.take_waiting_error()
        table.remove(views, 1)
      end
      if not views[1] then
        faults.raise_at(line, "this gives player 2 other rules than player 1, but under seen_from_mover the mover " ..
                        "is always player 1; if the two players' rules differ, leave seen_from_mover out")
      end
      if #successors == 0 then break end
      random = random * 48271 % 2147483647
      local chosen = successors[random % #successors + 1]
      words = chosen.again and chosen.words or mapped(chosen.words, handed_over)
    end
  end
end
