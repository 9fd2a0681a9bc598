-- The swap rule: as a first move, the second player may take over the first player's opening. The
-- pieces change colour, and the players keep theirs.
local faults = require("faults")
local fields = require("fields")
local moves = require("moves")
local position = require("position")
local symmetries = require("symmetries")

local first_turn, on_offer, past = 0, 1, 2

--- Where each value of the position goes, and what it becomes there.
local function exchanges(images, swaps, kept)
  local list = {}
  for _, field in ipairs(position.fields) do
    for _, key in ipairs(not kept[field.object] and field.keys or {}) do
      local target, image, values = symmetries.destination(field, key, images, swaps)
      list[#list + 1] = {from = field.object, key = key, to = target.object, image = image, values = values or false}
    end
  end
  return list
end

--- `swaps` pairs the pieces, and `images` says where each cell goes, unless the board stays as it is.
return function(game, swaps, images)
  local stage, line = fields.counter("swap stage", first_turn, past), faults.current_line()
  position.field_of(stage).words = {[first_turn] = "a swap may follow this turn", [on_offer] = "a swap is allowed now"}
  local swap = {}

  function swap.move(...)
    if stage.value < past then stage.value = stage.value + 1 end
    moves.move(...)
  end
  function swap.move_again(...)
    if stage.value == on_offer then stage.value = past end
    moves.move_again(...)
  end

  --- Call it once the file has declared all its position.
  function swap.offer_in(hooks)
    if game.swaps or not game.players then
      faults.raise_at(line, "swap_rule needs two sides that differ: leave out seen_from_mover and impartial")
    end
    if game.has_chance or #game.players == 1 then
      faults.raise_at(line, "swap_rule is for a game for two, with no chance")
    end
    symmetries.require_pairs(swaps, line)
    local unturned = symmetries.group({}, game.shape and #game.shape.places or 0)[1]
    local list = exchanges(images or unturned, swaps, {[stage] = true, [game.mover.object] = true})
    local own_moves = hooks.moves
    function hooks.moves(me, you)
      local code, margin, reason = own_moves(me, you)
      if code then return code, margin, reason end
      if stage.value ~= on_offer then return end
      local held = {}
      for index = 1, #list do held[index] = list[index].from[list[index].key] end
      for index = 1, #list do
        local exchange, value = list[index], held[index]
        exchange.to[exchange.image] = value and exchange.values and exchange.values[value] or value
      end
      stage.value = past
      moves.allow()
      moves.move("swap")
      moves.forbid()
    end
  end
  return swap
end
