-- Turns a file's symmetries into what the host applies: for each slot of a position, where its
-- value goes, and what the value becomes.
local faults = require("faults")
local position = require("position")

local symmetries = {}

--- The group that some lists of images generate, with the identity first.
function symmetries.group(generators, cell_count)
  local identity = {}
  for cell = 1, cell_count do identity[cell] = cell end
  local group, seen = {identity}, {[table.concat(identity, " ")] = true}
  for _, images in ipairs(group) do
    for _, generator in ipairs(generators) do
      local product = {}
      for cell, image in ipairs(images) do product[cell] = generator[image] end
      local key = table.concat(product, " ")
      if not seen[key] then group[#group + 1], seen[key] = product, true end
    end
  end
  return group
end

--- Whether the group is the same for a player who sees the board turned.
function symmetries.survive(group, turn)
  local members = {}
  for _, images in ipairs(group) do members[table.concat(images, " ")] = true end
  for _, images in ipairs(group) do
    local turned = {}
    for cell = 1, #images do turned[cell] = turn[images[turn[cell]]] end
    if not members[table.concat(turned, " ")] then return false end
  end
  return true
end

--- Refuses a pair that is neither two pieces of one layer nor two markers.
function symmetries.require_pairs(swaps, line)
  local homes = {}
  for _, field in ipairs(position.fields) do
    if field.symbol then homes[field.symbol] = "markers" end
    for _, piece in ipairs(field.kind == "pieces" and field.values or {}) do
      if swaps[piece] and homes[piece] then
        faults.raise_at(line, "%s cannot be swapped: it is declared twice", faults.shown(piece))
      end
      homes[piece] = field
    end
  end
  for _, piece in ipairs(faults.sorted_names(swaps)) do
    if not homes[piece] or homes[piece] ~= homes[swaps[piece]] then
      faults.raise_at(line, "%s and %s cannot be swapped: a pair is two pieces of one layer, or two markers",
                      faults.shown(piece), faults.shown(swaps[piece]))
    end
  end
end

local function marker_named(symbol)
  for _, field in ipairs(position.fields) do
    if symbol and field.symbol == symbol then return field end
  end
end

--- The field and the key to which a value goes, and what each piece or cell becomes there. With
--- `swaps`, the players change places.
function symmetries.destination(field, key, images, swaps)
  local image = field.is_on_cells and images[key] or field.image_of and field.image_of(key, images) or
                swaps and field.is_by_player and 3 - key or key
  return swaps and marker_named(swaps[field.symbol]) or field, image, field.symbol and images or field.values and swaps
end

--- A list of {from, to, width, codes}, by rising `from`.
function symmetries.slot_map(images, swaps)
  local slots, same_bit = {}, {0, 1}
  for _, field in ipairs(position.fields) do
    local codes, _, _, values = {}, symmetries.destination(field, field.keys[1], images, swaps)
    for code = 0, field.values and #field.values or -1 do
      codes[code + 1] = field.codes[values and values[field.values[code]] or field.values[code]]
    end
    for _, key in ipairs(field.keys) do
      local target, image = symmetries.destination(field, key, images, swaps)
      local from, to = field.offsets[key], target.offsets[image]
      if field.values then
        table.insert(slots, {from = from, to = to, width = field.width, codes = codes})
      else
        for place = 0, field.width - 1 do
          table.insert(slots, {from = from + place, to = to + place, width = 1, codes = same_bit})
        end
      end
    end
  end
  return slots
end

return symmetries
