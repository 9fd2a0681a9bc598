-- shuffle: a set-up that is dealt at random, and is then open to both players.
--
-- A pile is some cells, or some counters, whose contents are shuffled. Contents that are alike have
-- the same kind, so a deal is a list of kinds for each pile.
local faults = require("faults")
local frozen = require("frozen")
local position = require("position")

local raise, shown = faults.raise, faults.shown
local most_tries = 1000
local shuffles = {}

local piles, taken, written_words = {}, {}, nil

--- Takes layers and markers, and then perhaps a list of cells; or one list of counters.
function shuffles.declare(game, ...)
  local given, pile = {...}, {fields = {}, markers = {}}
  local last = given[#given]
  local cells = #given > 1 and game.shape and not position.field_of(last) and frozen.is_list(last) and
                game.shape.distinct(table.remove(given))
  for _, object in ipairs(given) do
    local field = position.field_of(object) or {}
    local is_counters = field.kind == "counter" and #field.keys > 1 and select("#", ...) == 1
    if not (field.is_on_cells or field.kind == "marker" or is_counters) then
      raise("shuffle takes layers and markers, as in shuffle(cards, pawn), or one list of counters, and not %s. " ..
            "For a pile that nobody has seen, use draw", shown(object))
    end
    table.insert(field.kind == "marker" and pile.markers or pile.fields, field)
    pile.keys = cells or is_counters and field.keys or game.shape.listed(game.shape.cells)
  end
  if not pile.keys then raise("shuffle needs something to shuffle, as in shuffle(cards)") end
  for _, field in ipairs(pile.fields) do
    taken[field] = taken[field] or {}
    for _, key in ipairs(pile.keys) do
      if taken[field][key] then raise("this was already shuffled, on line %d", taken[field][key]) end
      taken[field][key] = faults.current_line()
    end
  end
  table.insert(piles, pile)
end

--- Once the file has run, notes what each pile holds.
function shuffles.settle()
  written_words = {unpack(position.words)}
  for _, pile in ipairs(piles) do
    local kind_of = {}
    pile.kinds, pile.contents = {}, {}
    for place, key in ipairs(pile.keys) do
      local own = {values = {}, markers = {}}
      for index, field in ipairs(pile.fields) do own.values[index] = field.held[key] end
      for index, marker in ipairs(pile.markers) do own.markers[index] = marker.held.cell == key and 1 or 0 end
      local text = table.concat(own.values, " ") .. "/" .. table.concat(own.markers)
      if not kind_of[text] then
        table.insert(pile.contents, own)
        kind_of[text] = #pile.contents
      end
      pile.kinds[place] = kind_of[text]
    end
  end
end

--- The deal that the file writes.
function shuffles.written()
  local deal = {}
  for index, pile in ipairs(piles) do deal[index] = {unpack(pile.kinds)} end
  return deal
end

--- Makes the deal the current position.
local function lay_out(deal)
  position.load(written_words)
  for number, pile in ipairs(piles) do
    for place, key in ipairs(pile.keys) do
      local own = pile.contents[deal[number][place]]
      for index, field in ipairs(pile.fields) do field.write(nil, key, own.values[index]) end
      for index, marker in ipairs(pile.markers) do
        if own.markers[index] == 1 then marker.write(nil, "cell", key) end
      end
    end
  end
end

--- Lays out the kinds of all the piles, which the text lists.
function shuffles.lay_out_listed(text)
  local deal, next_kind = shuffles.written(), string.gmatch(text, "%d+")
  for _, kinds in ipairs(deal) do
    for place = 1, #kinds do kinds[place] = tonumber(next_kind()) end
  end
  lay_out(deal)
end

--- In halves, since a double holds too few bits for the product of two 32-bit numbers.
local function times(a, b) return bit.tobit(bit.lshift(a * bit.rshift(b, 16), 16) + a * bit.band(b, 0xffff)) end

--- MurmurHash3's finalizer. The numbers of deals depend on it, so it must never change.
local function mixed(x)
  x = times(bit.bxor(x, bit.rshift(x, 16)), 0x85ebca6b)
  x = times(bit.bxor(x, bit.rshift(x, 13)), 0xc2b2ae35)
  return bit.bxor(x, bit.rshift(x, 16))
end

--- Lays out the random deal of that number. While `why_illegal()` gives a reason, it deals again.
function shuffles.lay_out_numbered(number, why_illegal)
  local draws, reason = 0, nil
  for _ = 1, most_tries do
    local deal = shuffles.written()
    for _, kinds in ipairs(deal) do
      for place = #kinds, 2, -1 do
        draws = draws + 1
        local other = mixed(mixed(number) + mixed(bit.bnot(draws))) % 2 ^ 32 % place + 1
        kinds[place], kinds[other] = kinds[other], kinds[place]
      end
    end
    lay_out(deal)
    reason = why_illegal()
    if reason == "" then return end
  end
  raise("illegal refuses %d random deals in a row: %s", most_tries, reason)
end

return shuffles
