-- The numbers of a position that a rule of thumb may speak of: Feature, in solver/odds/chance_game.hpp.
local position = require("position")

return function(game)
  local totals, details = {}, {}
  local function add(list, name, field, keys, code)
    local offsets = {}
    for index, key in ipairs(keys) do offsets[index] = field.offsets[key] end
    table.insert(list, {name = name, offsets = offsets, width = field.width, least = field.least, code = code,
                        is_flag = code ~= nil and list == details})
  end
  local names = game.shape and game.shape.names
  for _, field in ipairs(position.fields) do
    if field.kind == "counter" and field ~= game.mover then
      for _, key in ipairs(field.keys) do
        add(totals, field.is_by_player and game.players and field.name .. " of " .. game.players[key] or
                    #field.keys == 1 and field.name or field.name .. " " .. key, field, {key})
      end
      if #field.keys > 1 and not field.is_by_player then add(totals, "the sum of " .. field.name, field, field.keys) end
    elseif field.kind == "numbers" then
      add(totals, "the sum of the numbers", field, field.keys)
      if field.least == 0 then add(totals, "the number of cells that show 0", field, field.keys, 0) end
      for _, cell in ipairs(field.keys) do add(details, "the number on " .. names[cell], field, {cell}) end
    elseif field.kind == "pieces" and not (field.is_stacked or field.illegal) then
      for code, piece in ipairs(field.values) do
        add(totals, "the number of " .. piece .. " on the board", field, field.keys, code)
        for _, cell in ipairs(field.keys) do add(details, piece .. " on " .. names[cell], field, {cell}, code) end
      end
    elseif field.kind == "marker" then
      for cell, name in ipairs(names) do add(details, field.symbol .. " on " .. name, field, {"cell"}, cell) end
    end
  end
  for _, feature in ipairs(details) do table.insert(totals, feature) end
  return totals
end
