-- Positions as text, derived from the declared fields.
--
-- The text is each field on the board, then the player to move, then the counters: "x../.o./... x 3".
local faults = require("faults")
local position = require("position")

local raise, shown = faults.raise, faults.shown
local notation = {}

local function values_of(field, keys)
  local values = {}
  for index, key in ipairs(keys) do values[index] = field.held[key] end
  return values
end

local function split(text, separator)
  local parts = {}
  for part in string.gmatch(text .. separator, "(.-)" .. separator) do parts[#parts + 1] = part end
  return parts
end

local function number_in(text)
  return string.find(text, "^%-?%d+$") and tonumber(text) or text
end

local function board_word(field, shape)
  local separator = field.kind == "numbers" and "," or ""
  local row_name = shape.below and "level" or "row"
  local has_runs = field.kind == "pieces" and not table.concat(field.values):find("%d")
  local function read_row(text, cells, number)
    -- As in the notation of chess, a number is a run of empty cells.
    if has_runs then text = string.gsub(text, "[1-9]%d?", function(count) return ("."):rep(count) end) end
    local items = {}
    for item in string.gmatch(text, field.kind == "numbers" and "[^,]+" or "[^\128-\191][\128-\191]*") do
      items[#items + 1] = item
    end
    if #items ~= #cells then
      raise("%s %d of the text has %d cells, and should have %d", row_name, number, #items, #cells)
    end
    for index, item in ipairs(items) do
      if field.kind == "numbers" then
        item = number_in(item)
      elseif not field.codes[item] then
        item = field.codes[item:lower()] and item:lower() or field.codes[item:upper()] and item:upper() or item
      end
      field.write(nil, cells[index], item)
    end
  end
  return {
    meaning = field.is_stacked and "the next level of the stacks" or
              string.format("the %s, %s, joined by '/'", field.kind,
                            shape.below and "level by level from the base" or "row by row from the top"),
    write = function()
      local rows = {}
      for number, cells in ipairs(shape.rows) do rows[number] = table.concat(values_of(field, cells), separator) end
      return table.concat(rows, "/")
    end,
    read = function(text)
      local rows = split(text, "/")
      if #rows ~= #shape.rows then raise("it has %d %ss, and the board has %d", #rows, row_name, #shape.rows) end
      for number, row in ipairs(rows) do read_row(row, shape.rows[number], number) end
    end,
  }
end

--- Fills a layer from its rows, which are on lines of their own or joined by '/'.
function notation.set_up(field, shape, text)
  local rows = {}
  for row in string.gmatch(text, "[^/\n]+") do
    row = string.gsub(row, "%s+", field.kind == "numbers" and "," or "")
    if string.find(row, "[^,]") then rows[#rows + 1] = row end
  end
  board_word(field, shape).read(table.concat(rows, "/"))
end

local function walls_word(field)
  return {
    meaning = "the walls, joined by commas, or - for none",
    write = function()
      local names = {}
      for place, wall in ipairs(field.walls) do names[#names + 1] = field.held[place] == 1 and wall.name or nil end
      return #names > 0 and table.concat(names, ",") or "-"
    end,
    read = function(text)
      for place in ipairs(field.walls) do field.write(nil, place, 0) end
      for name in string.gmatch(text == "-" and "" or text, "[^,]+") do
        field.write(nil, field.members.place(nil, name:lower()), 1)
      end
    end,
  }
end

local function marker_word(field, shape)
  return {
    meaning = string.format("the cell of %s", shown(field.symbol)),
    write = function()
      local cell = field.held.cell
      return cell and shape.names[cell] or "-"
    end,
    read = function(text) field.write(nil, "cell", text ~= "-" and shape.board:cell(text)) end,
  }
end

local function counter_word(field, key, players)
  return {
    meaning = field.is_by_player and players and field.name .. " of " .. players[key] or
              key == "value" and field.name or field.name .. " " .. key,
    write = function() return tostring(field.held[key]) end,
    read = function(text) field.write(nil, key, number_in(text)) end,
  }
end

--- A player is written as the first letter of the name, or else as 1 or 2.
local function mover_word(field, players)
  local letters = {players[1]:sub(1, 1):lower(), players[2]:sub(1, 1):lower()}
  if letters[1] == letters[2] or not table.concat(letters):find("^%w%w$") then letters = {"1", "2"} end
  local meaning = string.format("the player to move (%s or %s)", letters[1], letters[2])
  return {
    meaning = meaning,
    write = function() return letters[field.held.value] end,
    read = function(text)
      local mover = text:lower() == letters[1] and 1 or text:lower() == letters[2] and 2
      field.write(nil, "value", mover or raise("%s should be %s", shown(text), meaning))
    end,
  }
end

local function words_of(game)
  local words = {}
  for _, field in ipairs(position.fields) do
    if field.is_on_cells then table.insert(words, board_word(field, game.shape)) end
    if field.walls then table.insert(words, walls_word(field)) end
    if field.kind == "marker" then table.insert(words, marker_word(field, game.shape)) end
  end
  if game.mover then table.insert(words, mover_word(game.mover, game.players)) end
  for _, field in ipairs(position.fields) do
    for _, key in ipairs(field.kind == "counter" and field ~= game.mover and field.keys or {}) do
      table.insert(words, counter_word(field, key, game.players))
    end
  end
  return words
end

--- The functions that write and read the current position of a game.
function notation.of(game)
  local words, meanings = words_of(game), {}
  for index, word in ipairs(words) do meanings[index] = word.meaning end
  local own = {meaning = table.concat(meanings, "; then ")}

  function own.write()
    local parts = {}
    for index, word in ipairs(words) do parts[index] = word.write() end
    return table.concat(parts, " ")
  end

  function own.read(text)
    local parts = {}
    text = string.gsub(string.gsub(text, "%s+", " "), " ?([/,]) ?", "%1")
    for part in string.gmatch(text, "%S+") do parts[#parts + 1] = part end
    if #parts ~= #words then raise("it should be %s", own.meaning) end
    for index, word in ipairs(words) do word.read(parts[index]) end
  end
  return own
end

return notation
