-- A layer of pieces: each cell holds "." or one of the declared characters.
--
-- A question about many cells is answered a word at a time. A list of cells becomes a mask with the
-- lowest bit of each cell's slot, and a piece becomes a pattern with its code in every slot.
local boards = require("boards")
local faults = require("faults")
local ffi = require("ffi")
local fields = require("fields")
local frozen = require("frozen")
local position = require("position")
local steps = require("steps")

local contents, raise, shown = frozen.contents, faults.raise, faults.shown
local new_words = ffi.typeof("int32_t[16]")

local word_operations = [[
  local cell_at, later, first_word, word_count = ...
  local function bits_in(x)
    x = x - band(rshift(x, 1), 0x55555555)
    x = band(x, 0x33333333) + band(rshift(x, 2), 0x33333333)
    x = band(x + rshift(x, 4), 0x0F0F0F0F)
    x = x + rshift(x, 8)
    return (band(x + rshift(x, 16), 63))
  end
  local function others(pattern, word)
    local x = bxor(words[word], pattern[word])
    return (bor(x FOLD))
  end
  local operations = {}
  function operations.count(pattern, mask)
    return 0 <+ bits_in(band(bnot(others(pattern, #)), mask[#]))>
  end
  function operations.any(pattern, mask)
    return bor(0 <, band(bnot(others(pattern, #)), mask[#])>) ~= 0
  end
  function operations.all(pattern, mask)
    return bor(0 <, band(others(pattern, #), mask[#])>) == 0
  end
  function operations.fill(pattern, mask)
    <do
      local x = mask[#]
      x = bor(x SPREAD)
      words[#] = bor(band(words[#], bnot(x)), band(pattern[#], x))
    end >
  end
  function operations.clear(mask) <mask[#] = 0 > end
  function operations.next(pattern, mask, after)
    local rest = later[after]
    <do
      local x = band(bnot(others(pattern, #)), mask[#], rest[#])
      if x ~= 0 then return cell_at[# * 32 + bits_in(band(bnot(x), bit.tobit(x - 1)))] end
    end >
  end
  function operations.line(pattern, masks, count)
    <local others# = others(pattern, #) >
    for at = -first_word, (count - 1) * word_count - first_word, word_count do
      if bor(0 <, band(others#, masks[at + #])>) == 0 then return true end
    end
    return false
  end
  return operations
]]

local function mark(mask, offset, code)
  local word = bit.rshift(offset, 5)
  mask[word] = bit.bor(mask[word], bit.lshift(code, offset))
end

--- In `word_operations`, the text between < and > is repeated for each word of the layer.
local function compile_operations(field, first_word, last_word)
  local cell_at, later, rest = {}, {}, new_words()
  for cell = #field.keys, 0, -1 do
    later[cell] = new_words(rest)
    if cell > 0 then
      cell_at[field.offsets[cell]] = cell
      mark(rest, field.offsets[cell], 1)
    end
  end
  local source = word_operations
    :gsub("%b<>", function(text) return position.unrolled(text:sub(2, -2), first_word, last_word) end)
    :gsub("FOLD", position.unrolled(", rshift(x, #)", 1, field.width - 1))
    :gsub("SPREAD", position.unrolled(", lshift(x, #)", 1, field.width - 1))
  return position.compile(source, cell_at, later, first_word, last_word - first_word + 1)
end

local function add_searches(field, shape)
  local members, offsets = field.members, field.offsets
  local first_word, last_word = bit.rshift(offsets[1], 5), bit.rshift(offsets[#offsets], 5)
  local operations = compile_operations(field, first_word, last_word)
  local count, any, all, fill = operations.count, operations.any, operations.all, operations.fill
  local next_cell, line, clear = operations.next, operations.line, operations.clear

  local patterns = setmetatable({}, {__index = function(_, piece)
    raise("%s is not one of the pieces %s", shown(piece), field.choices)
  end})
  for piece, code in pairs(field.codes) do
    patterns[piece] = new_words()
    for _, offset in ipairs(offsets) do mark(patterns[piece], offset, code) end
  end

  -- Only a frozen list keeps its mask, since any other can change. Those share one mask, and the
  -- usual short list is marked without a loop.
  local passing = new_words()
  local function mark_cell(mask, cell) mark(mask, offsets[cell] or boards.off_board(cell), 1) end
  local masks = setmetatable({}, {__index = function(known, cells)
    local mask, length = passing, boards.length_of(cells)
    if type(cells) == "table" then
      clear(mask)
    else
      mask = new_words()
      known[cells] = mask
    end
    if length > 0 then mark_cell(mask, cells[1]) end
    if length > 1 then mark_cell(mask, cells[2]) end
    if length > 2 then
      for index = 3, length do mark_cell(mask, cells[index]) end
    end
    return mask
  end})
  local whole_board = shape.cells

  function members.count(_, piece, cells) return (count(patterns[piece], masks[cells or whole_board])) end
  function members.any(_, piece, cells) return (any(patterns[piece], masks[cells or whole_board])) end
  function members.all(_, piece, cells) return (all(patterns[piece], masks[cells or whole_board])) end
  function members.fill(_, piece, cells) fill(patterns[piece], masks[cells or whole_board]) end

  -- A mask gives cells in rising order. Any other list is followed from cell to cell, by its chain.
  local chains = setmetatable({}, {__index = function(known, cells)
    local chain, last, is_rising = {}, 0, true
    for index = 1, boards.length_of(cells) do
      local cell = cells[index]
      if not offsets[cell] then boards.off_board(cell) end
      if chain[cell] == nil then
        is_rising = is_rising and cell > last
        chain[last], chain[cell], last = cell, false, cell
      end
    end
    if not contents[cells] then return chain end
    known[cells] = not is_rising and chain
    return known[cells]
  end})
  local function next_in_chain(piece, chain, after)
    local cell = chain[after]
    while cell and field.read(nil, cell) ~= piece do cell = chain[cell] end
    return cell or nil
  end
  local by_mask = boards.lazy(function(piece)
    local pattern = patterns[piece]
    return function(cells, after) return (next_cell(pattern, masks[cells], after)) end
  end)
  local by_chain = boards.lazy(function(piece)
    return patterns[piece] and function(cells, after) return (next_in_chain(piece, chains[cells] or {}, after)) end
  end)
  function members.each(_, piece, cells)
    if cells and chains[cells] then return by_chain[piece], cells, 0 end
    return by_mask[piece], cells or whole_board, 0
  end
  function members.find(_, piece, cells)
    local pattern, chain = patterns[piece], cells and chains[cells]
    if chain then return (next_in_chain(piece, chain, 0)) end
    return (next_cell(pattern, masks[cells or whole_board], 0))
  end

  local line_masks = setmetatable({}, {__index = function(known, lines)
    if not frozen.is_list(lines) then raise("%s is not a list of lines", shown(lines)) end
    local word_count = last_word - first_word + 1
    local joined = ffi.new("int32_t[?]", #lines * word_count)
    for index = 1, #lines do
      steps.spend(1)
      ffi.copy(joined + (index - 1) * word_count, masks[lines[index]] + first_word, 4 * word_count)
    end
    if contents[lines] then known[lines] = joined end
    return joined
  end})
  function members.has_line(_, piece, lines) return (line(patterns[piece], line_masks[lines], #lines)) end

  if not shape.below then return end
  local empty, read = patterns["."], field.read
  local below = boards.by_cell(shape.places, function(cell) return masks[shape.below[cell]] end)
  local above = boards.by_cell(shape.places, function(cell) return masks[shape.above[cell]] end)
  function members.is_free(_, cell) return all(empty, above[cell]) and read(nil, cell) ~= "." end
  function members.is_open(_, cell) return not any(empty, below[cell]) and read(nil, cell) == "." end
  function members.floating()
    for cell, name in ipairs(shape.names) do
      if read(nil, cell) ~= "." and any(empty, below[cell]) then
        return "the piece on " .. name .. " is floating"
      end
    end
  end
end

local function add_connections(field, shape)
  local members, read = field.members, field.read
  function members.group(_, start, directions)
    local neighbours, piece = shape.neighbours[directions or "all"], read(nil, start)
    local group, reached, done = {start}, {[start] = true}, 0
    while done < #group do
      done = done + 1
      local around = contents[neighbours[group[done]]]
      for index = 1, #around do
        local cell = around[index]
        if not reached[cell] and read(nil, cell) == piece then group[#group + 1], reached[cell] = cell, true end
      end
    end
    return group
  end

  local reached, waiting = ffi.new("int32_t[?]", #shape.places + 1), ffi.new("int32_t[?]", #shape.places)
  function members.connects(_, piece, from, to, directions)
    if from == nil or to == nil then raise("connects needs a piece and two lists of cells") end
    if not (members.any(nil, piece, from) and members.any(nil, piece, to)) then return false end
    local neighbours, count = shape.neighbours[directions or "all"], 0
    ffi.fill(reached, 4 * (#shape.places + 1))
    for cell in members.each(nil, piece, from) do waiting[count], reached[cell], count = cell, 1, count + 1 end
    while count > 0 do
      count = count - 1
      for cell in members.each(nil, piece, neighbours[waiting[count]]) do
        if reached[cell] == 0 then waiting[count], reached[cell], count = cell, 1, count + 1 end
      end
    end
    for cell in members.each(nil, piece, to) do
      if reached[cell] == 1 then return true end
    end
    return false
  end
end

return function(shape, symbols)
  if type(symbols) ~= "string" or #symbols > 90 or not symbols:find("^[!-~]+$") or symbols:find("[./,]") then
    raise("pieces are characters, as in 'xo', and none is '.', '/', ',' or a space; %s will not do",
          shown(symbols))
  end
  local field = {kind = "pieces", values = {[0] = "."}, codes = {["."] = 0}, members = {},
                 width = position.width_for(#symbols + 1), choices = shown("." .. symbols)}
  for code = 1, #symbols do
    local piece = symbols:sub(code, code)
    if field.codes[piece] then raise("the piece %s is declared twice", shown(piece)) end
    field.values[code], field.codes[piece] = piece, code
  end
  function field.refuse_value(cell, value)
    position.refuse_value(string.format("%s cannot hold %s: a cell holds one of %s", shape.names[cell],
                                        shown(value), field.choices))
  end
  local layer = fields.declare_on_cells(field, shape)
  add_searches(field, shape)
  add_connections(field, shape)
  return layer
end
