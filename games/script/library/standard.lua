-- The part of Lua's standard library that a game file may use. Nothing here reaches outside the
-- interpreter, differs from run to run, or can run for long in C, where it could not be stopped.
local faults = require("faults")
local frozen = require("frozen")
local host = require("host")

local contents, raise, shown = frozen.contents, faults.raise, faults.shown
local standard = {}

local function is_plain(value)
  local kind = type(value)
  return kind == "string" or kind == "number" or kind == "boolean" or kind == "nil"
end

standard.is_plain = is_plain

local function picked(library, names)
  local some = {}
  for name in string.gmatch(names, "%S+") do some[name] = library[name] end
  return some
end

-- Text ------------------------------------------------------------------------------------------

local strings = picked(string, "byte char len lower reverse sub upper")

local function safe_tostring(value)
  if not is_plain(value) then raise("%s cannot be turned into text", shown(value)) end
  return (tostring(value))
end

function strings.format(pattern, ...)
  for i = 1, select("#", ...) do safe_tostring((select(i, ...))) end
  faults.require_text(pattern, "a format")
  if string.find(string.gsub(pattern, "%%%%", ""), "%%[%d.#+ -]*p") then
    raise("a format cannot show an address")
  end
  return (string.format(pattern, ...))
end

function strings.rep(text, count, separator)
  if (tonumber(count) or 0) > 1e6 then raise("a text cannot be repeated %s times", shown(count)) end
  return (string.rep(text, count, separator))
end

local most_comparisons = 2e8

--- Lua's matcher tries every way to share the text among a pattern's repetitions, and cannot be
--- stopped meanwhile.
local function require_quick_match(text, pattern)
  text, pattern = safe_tostring(text), safe_tostring(pattern)
  local repetitions = select(2, string.gsub(pattern, "[*+?-]", "")) +
                      select(2, string.gsub(pattern, "%%[b%d]", ""))
  local comparisons = #pattern
  for count = 1, repetitions + 1 do comparisons = comparisons * (#text + count) / count end
  if comparisons > most_comparisons then
    raise("the pattern %s could take too long on a text of %d characters", shown(pattern), #text)
  end
end

for name, matcher in pairs(picked(string, "find gmatch match")) do
  strings[name] = function(text, pattern, ...)
    require_quick_match(text, pattern)
    return matcher(text, pattern, ...)
  end
end

--- A replacement that calls gsub again uses the stack of C, whose end Lua does not notice.
local gsub_depth, deepest_gsub = 0, 16

function strings.gsub(text, pattern, replacement, most)
  require_quick_match(text, pattern)
  if gsub_depth == deepest_gsub then error("stack overflow", 0) end
  gsub_depth = gsub_depth + 1
  local replaced, count = string.gsub(text, pattern, contents[replacement] or replacement, most)
  gsub_depth = gsub_depth - 1
  return replaced, count
end

function standard.forget_calls() gsub_depth = 0 end

-- Tables ----------------------------------------------------------------------------------------

local function next_item(list, index)
  index = index + 1
  local item = list[index]
  if item ~= nil then return index, item end
end

local function safe_ipairs(list)
  if not frozen.is_list(list) then raise("ipairs needs a list, not %s", shown(list)) end
  return next_item, list, 0
end

local function is_less(a, b) return a < b end

--- A merge sort, so that items which compare equal keep their order.
local function sort(list, comes_first)
  local size, width = #list, 1
  comes_first = comes_first or is_less
  while width < size do
    local runs = {}
    for index = 1, size do runs[index] = list[index] end
    for start = 1, size, 2 * width do
      local left, right, last = start, start + width, math.min(start + 2 * width - 1, size)
      for index = start, last do
        if left == start + width or (right <= last and comes_first(runs[right], runs[left])) then
          list[index], right = runs[right], right + 1
        else
          list[index], left = runs[left], left + 1
        end
      end
    end
    width = 2 * width
  end
end

local function key_is_less(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

function standard.sorted_keys(object)
  if not frozen.is_list(object) then raise("pairs needs a table, not %s", shown(object)) end
  local keys = {}
  for key in pairs(contents[object] or object) do
    if not is_plain(key) then raise("pairs cannot put keys in order when one is %s", shown(key)) end
    keys[#keys + 1] = key
  end
  sort(keys, key_is_less)
  return keys
end

--- Lua's own pairs has an order that changes from run to run.
local function sorted_pairs(object)
  local keys, index = standard.sorted_keys(object), 0
  return function()
    index = index + 1
    if keys[index] ~= nil then return keys[index], object[keys[index]] end
  end
end

local function reading(operation)
  return function(list, ...)
    return operation(contents[list] or list, ...)
  end
end

local function require_changeable(list)
  if type(list) == "userdata" then frozen.refuse_change() end
  if type(list) ~= "table" then raise("%s is not a list", shown(list)) end
end

local function require_place(list, place)
  faults.require_whole(place, 1, #list + 1, "a place in this list")
end

local tables = {concat = reading(table.concat)}

function tables.insert(list, ...)
  require_changeable(list)
  if select("#", ...) > 1 then require_place(list, ...) end
  table.insert(list, ...)
end

function tables.remove(list, place)
  require_changeable(list)
  if place ~= nil and #list > 0 then require_place(list, place) end
  return (table.remove(list, place))
end

function tables.sort(list, comes_first)
  require_changeable(list)
  sort(list, comes_first)
end

-- The names -------------------------------------------------------------------------------------

local function safe_print(...)
  local words = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    words[i] = is_plain(value) and tostring(value) or shown(value)
  end
  host.print(table.concat(words, " "))
end

local function safe_error(message)
  error(is_plain(message) and tostring(message) or "error with " .. shown(message), 0)
end

local no_random_numbers = "a game file has no random numbers: it lists each outcome, as in " ..
                          "'for pips in throw(dice(1, 6)) do ... end', and gets proved odds. The manual's page " ..
                          "on chance has the rest"

local maths = picked(math, "abs ceil floor fmod huge max min sqrt")

--- The names that every game file starts with, beside the board library's.
standard.names = {
  assert = function(holds, message) return holds or safe_error(message or "assertion failed") end,
  error = safe_error, ipairs = safe_ipairs, pairs = sorted_pairs, print = safe_print,
  select = select, tonumber = tonumber, tostring = safe_tostring, unpack = reading(unpack),
  type = function(value) return type(value) == "userdata" and "table" or type(value) end,
  math = frozen.record("math function", maths, {random = no_random_numbers, randomseed = no_random_numbers}),
  string = frozen.record("string function", strings),
  table = frozen.record("table function", tables),
}

-- The methods of every string change, the library's too, or ("").dump would reach bytecode. On a
-- long text, the library calls string.NAME instead.
getmetatable("").__index = strings

--- Functions from plain values to plain values. Compiled code has the interpreter work them out, by
--- their place in this list, and remembers the results.
standard.pure = {
  function(a, b) return a .. b end, is_less, function(a, b) return a ^ b end, function(a, b) return a % b end,
  safe_tostring, tonumber, maths.fmod, maths.sqrt, strings.byte, strings.char, strings.find, strings.format,
  strings.gsub, strings.len, strings.lower, strings.match, strings.rep, strings.reverse, strings.sub, strings.upper,
}

return standard
