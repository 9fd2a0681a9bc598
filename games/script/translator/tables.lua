-- Translates indexing. Constant tables are read during translation where the key is known too. The
-- tables that one instruction makes share one type for their items, and one for their keys.
local arithmetic = require("arithmetic")
local constants = require("constants")
local flow = require("flow")
local packed = require("packed")
local types = require("types")

local format = string.format
local tables = {}

local string_methods = getmetatable("").__index
--- The lengths for which board:lines is made, where a hook works the length out.
local longest_line = 12

--- The atom of the tables that the running instruction makes.
function tables.made_here(step)
  local point = step.point
  point.tables = point.tables or types.atom("table", {values = flow.variable(), keys = flow.variable()})
  return point.tables
end

-- Reading -----------------------------------------------------------------------------------------

--- Looks a key up as the interpreter would. A table that is made on demand gains it.
local function look_up(atom, key)
  local is_sound, value = pcall(function() return atom.items[key] end)
  if is_sound and constants.describe(atom).is_lazy then
    atom.values = atom.values or flow.variable()
    flow.widen(atom.values, types.of(value))
  end
  return is_sound, value
end

--- Adds the atoms that a constant table can give for a key of some type.
local function add_items(atom, key, found)
  local is_open = {}
  for _, one in ipairs(key.atoms) do
    if one.is_constant then
      local is_sound, value = look_up(atom, one.value)
      if is_sound then found[#found + 1] = types.atom_of(value) end
    elseif one.kind ~= "table" and one.kind ~= "function" or not atom.has_metatable then
      is_open[one.kind] = true
    end
  end
  if not next(is_open) then return end
  if not atom.has_metatable then found[#found + 1] = types.atom_of(nil) end
  if atom.is_lazy then
    for length = 1, is_open.integer and longest_line or 0 do look_up(atom, length) end
    atom.values = atom.values or flow.variable()
    flow.read(atom.values)
  end
  for name, value in next, atom.items do
    local kind = type(name) == "number" and (is_open.integer and "integer" or "float") or type(name)
    if is_open[kind] then found[#found + 1] = types.atom_of(value) end
  end
end

--- What is known of reading any of some tables with a key of some type. It is kept, since the tables
--- can be many, unless one of them can still gain items.
local function survey(set, key)
  set.surveys = set.surveys or {}
  if set.surveys[key] then return set.surveys[key] end
  local found, facts = {}, {are_lists = true, made = {}}
  for _, atom in ipairs(set.atoms) do
    if atom.is_constant then
      constants.describe(atom).is_read = true
      add_items(atom, key, found)
    else
      table.insert(facts.made, atom)
      found[#found + 1] = types.atom_of(nil)
    end
    facts.are_lists = facts.are_lists and atom.is_list
    facts.has_metatable, facts.is_lazy = facts.has_metatable or atom.has_metatable, facts.is_lazy or atom.is_lazy
  end
  facts.type = types.of_atoms(found)
  if not facts.is_lazy then set.surveys[key] = facts end
  return facts
end

--- `object` is surely a table.
local function table_item(step, object, key)
  local atom = object.type.constant
  if atom and key.type.constant then
    local is_sound, value = look_up(atom, key.type.constant.value)
    return is_sound and flow.constant(value) or flow.impossible
  end
  local facts = survey(object.type, key.type)
  local set, text = facts.type
  for _, made in ipairs(facts.made) do set = types.union(set, flow.read(made.values)) end
  if facts.are_lists then
    text = format("list_item(c, %s, %s, %s)", object.text, key.text,
                  atom and atom.capacity or format("table_at(c, %s)->capacity", object.text))
  else
    text = format("%s(c, %s, %s)", key.type.has.integer and "item" or "node_item", object.text, key.text)
  end
  if not facts.has_metatable then return {type = set, text = text} end
  if facts.is_lazy then step:note_line() end
  local obstacle = facts.is_lazy and "obstacle_direction" or "obstacle_none"
  if not set.has["nil"] then return {type = set, text = format("present(c, %s, %s)", text, obstacle)} end
  return {type = set, text = format("unless_missing(c, %s, %s, %s)", object.text, text, obstacle)}
end

local function has_tag(value, kind) return format("tag_of(%s) == %s_tag", value.text, kind) end

--- The cases of an operation on a value: `on_field(field)` for each field that it can be, and then
--- `on_kind[kind](value)`. Returns them, and whether they cover all that the value can be.
local function cases_of(object, on_field, on_kind)
  local cases, kinds = {}, on_field and "field" or ""
  for _, atom in ipairs(types.only(object.type, kinds).atoms) do
    table.insert(cases, {condition = format("%s == %s", object.text, constants.literal(atom.value)),
                         value = on_field(atom.field)})
  end
  for _, kind in ipairs{"string", "table"} do
    if object.type.has[kind] and on_kind[kind] then
      kinds = kinds .. " " .. kind
      table.insert(cases, {condition = has_tag(object, kind),
                           value = on_kind[kind](flow.value(types.only(object.type, kind), object.text))})
    end
  end
  return cases, types.is_only(object.type, kinds)
end

function tables.read(step, object, key)
  return flow.choice(cases_of(object, function(field) return packed.read(field, key) end, {
    table = function(own) return table_item(step, own, key) end,
    string = function() return table_item(step, flow.constant(string_methods), key) end,
  }))
end

function tables.length(step, object)
  return flow.choice(cases_of(object, nil, {
    table = function(own)
      if own.type.constant then return flow.constant(#own.type.constant.value) end
      if types.is_finite(own.type) then
        return flow.value(types.integer, "(Tagged)table_at(c, %s)->length", own.text)
      end
      step:note_line()
      return flow.value(types.integer, "length_of(c, %s)", own.text)
    end,
    string = function(own) return arithmetic.pure(step, string_methods.len, {own}, types.integer) end,
  }))
end

-- Writing -----------------------------------------------------------------------------------------

--- Returns a statement.
function tables.write(object, key, value)
  local cases, are_all = cases_of(object, function(field) return packed.write(field, key, value) end, {
    table = function(own)
      local text = own.text
      for _, atom in ipairs(own.type.atoms) do
        if atom.is_constant then
          text = format("changeable(c, %s)", own.text)
        else
          flow.widen(atom.values, value.type)
          flow.widen(atom.keys, key.type)
        end
      end
      return format("set_item(c, %s, %s, %s);", text, key.text, value.text)
    end,
  })
  local parts = {}
  for index, case in ipairs(cases) do
    parts[index] = index == #cases and are_all and case.value or format("if (%s) %s else", case.condition, case.value)
  end
  return table.concat(parts, " ") .. (are_all and #cases > 0 and "" or " give_up_at(c, obstacle_none);")
end

--- The type of the keys that some tables can have.
function tables.keys(set)
  local found = {}
  for _, atom in ipairs(set.atoms) do
    atom.is_read = true
    for key in next, atom.items or {} do found[#found + 1] = types.atom_of(key) end
    for _, key in ipairs(atom.keys and flow.read(atom.keys).atoms or {}) do found[#found + 1] = key end
  end
  return types.of_atoms(found)
end

return tables
