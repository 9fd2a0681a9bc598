-- The library functions that have a translation of their own. All others are translated from their Lua.
--
-- A native takes the call and its arguments. It returns the list of results, with perhaps a `statement`
-- to run first; or nothing, to have the function's own Lua translated after all. Where the number of
-- results varies, the list has `least`, and `count` as C; results past the count are nil.
local arithmetic = require("arithmetic")
local constants = require("constants")
local faults = require("faults")
local flow = require("flow")
local frozen = require("frozen")
local moves = require("moves")
local position = require("position")
local standard = require("standard")
local tables = require("tables")
local types = require("types")

local format, names = string.format, standard.names
local natives = {}

local function obstacle(call, name)
  call.step:note_line()
  return {flow.impossible, statement = format("give_up_at(c, obstacle_%s);", name)}
end

-- What is left to the interpreter -----------------------------------------------------------------

for _, refusal in ipairs{faults.raise, faults.raise_at, faults.unknown, faults.shown, names.error} do
  natives[refusal] = function() return {flow.impossible} end
end
natives[names.print] = function(call) return obstacle(call, "print") end
natives[names.string.gmatch] = function(call) return obstacle(call, "pattern") end

-- Moves -------------------------------------------------------------------------------------------

local function recorder(again)
  return function(_, ...)
    local parts, texts, label, check = {...}, {}, "0", ""
    if #parts == 0 then return {flow.impossible} end
    if types.falsy(parts[1].type) ~= types.none then check = format("if (!is_true(%s)) GIVE_UP(c); ", parts[1].text) end
    if parts[9] then check = check .. format("if (is_true(%s)) GIVE_UP(c); ", parts[9].text) end
    for index, part in ipairs(parts) do
      texts[index] = part.text
      local kind = types.is_only(part.type, "integer") and "cell" or types.is_only(part.type, "string") and "string"
      label = format("label_with_%s(c, %s, %s)", kind or "part", label, part.text)
    end
    return {statement = format("%st = 0; if (c->asked & asks_labels) { t = %s; ADD_NAME(c, %d, %s); } " ..
                               "add_move(c, 2 * t + %d);", check, label, #parts, table.concat(texts, ", "), again)}
  end
end

natives[moves.move], natives[moves.move_again] = recorder(0), recorder(1)
natives[moves.mark] = function(_, label)
  return {statement = format("add_move(c, %s);", flow.narrowed(label, "integer").text)}
end
natives[moves.count] = function() return {flow.value(types.integer, "c->made")} end
natives[position.is_changed] = function() return {flow.boolean("is_changed(c)")} end
for operation, statement in pairs{
  [moves.undo] = "restore(c);", [position.restore] = "restore(c);",
  [moves.allow] = "c->may_move = 1; c->limit = c->room;", [moves.forbid] = "c->may_move = c->limit = 0;",
} do
  natives[operation] = function() return {statement = statement} end
end

-- Types and arguments -----------------------------------------------------------------------------

local type_names = {["nil"] = "nil", ["false"] = "boolean", ["true"] = "boolean", integer = "number",
                    float = "number", string = "string", ["function"] = "function", field = "userdata"}
local type_tests = {
  {"nil", "@ == TAGGED_NIL"}, {"boolean", "tag_of(@) == plain_tag"}, {"string", "tag_of(@) == string_tag"},
  {"function", "tag_of(@) == function_tag"}, {"number", "tag_of(@) <= float_tag"},
  {"table", "tag_of(@) == table_tag && (uint32_t)@ >= c->constants_end"}, {"userdata", "1"},
}

-- A frozen table is a userdata.
natives[type] = function(_, value)
  local can_be, cases = {}, {}
  for _, atom in ipairs(value and value.type.atoms or {}) do
    can_be[type_names[atom.kind] or atom.is_constant and "userdata" or "table"] = true
  end
  for _, test in ipairs(type_tests) do
    if can_be[test[1]] then
      table.insert(cases, {condition = string.gsub(test[2], "@", value.text), value = flow.constant(test[1])})
    end
  end
  return {flow.choice(cases, true)}
end

natives[frozen.is_list] = function(_, value)
  if not value.type.has.table or types.is_only(value.type, "table") then
    return {flow.constant(value.type.has.table ~= nil)}
  end
  return {flow.boolean("tag_of(%s) == table_tag", value.text)}
end

--- Results whose number is known only when they are computed. `result(place)` gives each.
local function some_results(count, most, result)
  local results = {least = 0, count = count}
  for place = 1, most do
    local value = result(place)
    results[place] = flow.value(types.union(value.type, types.null), "(%s >= %d ? %s : TAGGED_NIL)", count, place,
                                value.text)
  end
  return results
end

natives[select] = function(_, index, ...)
  local rest, known = {...}, index and index.type.constant
  if known and known.value == "#" then return {flow.constant(#rest)} end
  if known and known.kind == "integer" and known.value ~= 0 and known.value >= -#rest then
    return {select(known.value, ...)}
  end
  if not index or known then return {flow.impossible} end
  local results = some_results("t", #rest, function(place)
    local cases = {}
    for source = place, #rest do
      table.insert(cases, {condition = format("t == %d", #rest - source + place), value = rest[source]})
    end
    return flow.choice(cases, true)
  end)
  results.statement = format("t = %d - in_range(c, %s, 1000); if (t < 0) t = 0;", #rest + 1, index.text)
  return results
end

-- Tables ------------------------------------------------------------------------------------------

local next_item = names.ipairs({})

natives[names.ipairs] = function(_, list)
  return {flow.constant(next_item), list and flow.narrowed(list, "table") or flow.impossible, flow.constant(0)}
end

-- A for loop looks at the item only if the index is not nil.
natives[next_item] = function(call, list, index)
  if not call.steps_loop then return nil end
  index = flow.value(types.integer, "(%s + 1)", flow.narrowed(index, "integer").text)
  local item = tables.read(call.step, list, index)
  if types.not_nil(item.type) == types.none then return {flow.constant(nil), statement = item.text .. ";"} end
  return {flow.value(types.union(types.integer, types.null), "(t == TAGGED_NIL ? t : %s)", index.text),
          flow.value(types.not_nil(item.type), "t"), statement = format("t = %s;", item.text)}
end

local keys_of_constants = {}

natives[standard.sorted_keys] = function(call, object)
  object = flow.narrowed(object, "table")
  local atom = object.type.constant
  if atom then
    local is_sound, keys = pcall(standard.sorted_keys, atom.value)
    keys_of_constants[atom] = keys_of_constants[atom] or is_sound and frozen.table(keys)
    return {is_sound and flow.constant(keys_of_constants[atom]) or flow.impossible, statement = object.text .. ";"}
  end
  local made = tables.made_here(call.step)
  flow.widen(made.values, tables.keys(object.type))
  return {flow.value(types.of_atoms{made}, "succeeded(c, c->sorted_keys(c, %s))", object.text)}
end

local most_unpacked = 12

natives[names.unpack] = function(call, list, ...)
  if not list then return {flow.impossible} end
  local ends = {...}
  for index = 1, 2 do
    ends[index] = ends[index] and ends[index].type ~= types.null and flow.narrowed(ends[index], "integer") or
                  index == 1 and flow.constant(1) or tables.length(call.step, list)
  end
  local results = some_results("t", call.wanted or most_unpacked, function(place)
    return tables.read(call.step, list, flow.value(types.integer, "(%s + %d)", ends[1].text, place - 1))
  end)
  call.step:note_line()
  results.statement = format("%s; t = %s - %s + 1; if (t < 0) t = 0; if (t > %d) give_up_at(c, obstacle_many_values);",
                             flow.narrowed(list, "table").text, ends[2].text, ends[1].text,
                             call.wanted and 1000 or most_unpacked)
  return results
end

-- Numbers -----------------------------------------------------------------------------------------

--- A native of one number, from the C for a whole number and for any number.
local function of_number(for_integer, for_any, set)
  return function(call, number)
    number = number and arithmetic.operand(number) or flow.impossible
    if number.type == types.none then return {number} end
    if not number.type.has.float then return {flow.value(types.integer, for_integer, number.text)} end
    call.step:note_line()
    return {flow.value(set, for_any, number.text)}
  end
end

natives[math.floor] = of_number("%s", "rounded(c, %s, 0)", types.number)
natives[math.ceil] = of_number("%s", "rounded(c, %s, 1)", types.number)
natives[math.abs] = of_number("__builtin_llabs(%s)", "number(c, __builtin_fabs(real(c, %s)))", types.number)

local function extreme(comparison)
  return function(_, ...)
    local set, statements = types.integer, {}
    for index, number in ipairs{...} do
      number = arithmetic.operand(number)
      set = types.union(set, number.type)
      local is_better = format(set.has.float and "is_less(c, %s, %s)" or "%s < %s", unpack(comparison))
      statements[index] = format("u = %s; %sif (%s) t = u;", number.text,
                                 number.type.has.float and "real(c, u); " or "", index == 1 and "1" or is_better)
    end
    return {... and flow.value(set, "t") or flow.impossible, statement = table.concat(statements, " ")}
  end
end

natives[math.min], natives[math.max] = extreme{"u", "t"}, extreme{"t", "u"}

-- Functions that the interpreter works out --------------------------------------------------------

local most_pure_arguments, most_pure_results = 6, 4
local any_plain = types.union(types.union(types.number, types.string), types.null)
local several = {[names.string.byte] = true, [names.string.find] = true, [names.string.gsub] = true,
                 [names.string.match] = true}
local result_types = {[tonumber] = types.union(types.number, types.null), [math.fmod] = types.number,
                      [math.sqrt] = types.number, [names.string.len] = types.integer}

for operation in pairs(arithmetic.pure_numbers) do
  natives[operation] = function(call, ...)
    local arguments = {...}
    if #arguments > most_pure_arguments then return obstacle(call, "many_values") end
    if not several[operation] then
      return {arithmetic.pure(call.step, operation, arguments, result_types[operation] or types.string)}
    end
    local results = {least = 0, count = "c->count", arithmetic.pure(call.step, operation, arguments, any_plain, true)}
    for place = 2, most_pure_results do results[place] = flow.value(any_plain, "c->results[%d]", place) end
    return results
  end
end

local pure_tostring = natives[names.tostring]
natives[names.tostring] = function(call, value, ...)
  if not value or types.is_finite(value.type) then return pure_tostring(call, value, ...) end
  return {flow.value(types.string, "to_string(c, %s)", value.text)}
end

--- The list that `to_string` reads, as its place in the memory.
local function numerals()
  local list = {}
  for number = 1, 100 do list[number] = tostring(number) end
  types.atom_of(list).is_read = true
  return constants.place_of(types.atom_of(list))
end

return {by_function = natives, numerals = numerals}
