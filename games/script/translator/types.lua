-- What the translator knows about a value: the set of things that it can be.
--
-- An atom is one such thing: a constant, any whole number, any float, any string, the tables made at
-- one place, or the closures made at one place. A type is a set of atoms, and equal sets are one object.
local frozen = require("frozen")
local position = require("position")

local types = {}

--- A type keeps this many strings apart, since a table that is made on demand must be made for each.
local most_strings = 100

local atom_count, type_count, interned = 0, 0, {}

--- The kinds are nil, false, true, integer, float, string, table, field and function.
function types.atom(kind, atom)
  atom_count, atom = atom_count + 1, atom or {}
  atom.kind, atom.id = kind, atom_count
  return atom
end

local any_of_kind = {integer = types.atom("integer"), float = types.atom("float"), string = types.atom("string")}

function types.of_atoms(given)
  local seen, counts, atoms, ids = {}, {}, {}, {}
  for _, atom in ipairs(given) do
    if not seen[atom] then seen[atom], counts[atom.kind] = true, (counts[atom.kind] or 0) + 1 end
  end
  for kind, any in pairs(any_of_kind) do
    if (counts[kind] or 0) > (kind == "string" and most_strings or 1) then seen[any] = true end
  end
  for atom in pairs(seen) do
    local any = any_of_kind[atom.kind]
    if atom == any or not seen[any] then atoms[#atoms + 1] = atom end
  end
  table.sort(atoms, function(a, b) return a.id < b.id end)
  for index, atom in ipairs(atoms) do ids[index] = atom.id end
  local key = table.concat(ids, " ")
  if interned[key] then return interned[key] end
  type_count = type_count + 1
  local set = {id = type_count, atoms = atoms, has = counts, unions = {}, parts = {},
               constant = #atoms == 1 and atoms[1].is_constant and atoms[1] or nil}
  interned[key] = set
  return set
end

types.none = types.of_atoms{}
for kind, any in pairs(any_of_kind) do types[kind] = types.of_atoms{any} end

function types.union(a, b)
  if a == b or b == types.none then return a end
  if not a.unions[b] then
    local atoms = {}
    for _, set in ipairs{a, b} do
      for _, atom in ipairs(set.atoms) do atoms[#atoms + 1] = atom end
    end
    a.unions[b] = types.of_atoms(atoms)
  end
  return a.unions[b]
end

--- The atoms of the kinds that a text lists.
function types.only(set, kinds)
  if not set.parts[kinds] then
    local atoms = {}
    for _, atom in ipairs(set.atoms) do
      if string.find(kinds, atom.kind, 1, true) then atoms[#atoms + 1] = atom end
    end
    set.parts[kinds] = types.of_atoms(atoms)
  end
  return set.parts[kinds]
end

function types.is_only(set, kinds) return types.only(set, kinds) == set end
function types.truthy(set) return types.only(set, "true integer float string table field function") end
function types.falsy(set) return types.only(set, "nil false") end
function types.not_nil(set) return types.only(set, "false true integer float string table field function") end

--- Whether the type lists each value that it allows.
function types.is_finite(set)
  for _, atom in ipairs(set.atoms) do
    if not atom.is_constant then return false end
  end
  return true
end

local nil_atom = types.atom("nil", {is_constant = true})
local constants = {}
for _, field in ipairs(position.fields) do
  constants[field.object] = types.atom("field", {is_constant = true, value = field.object, field = field})
  constants[field.held] = constants[field.object]
end

--- A constant table's atom has `items`, the plain table to read.
function types.atom_of(value)
  if value == nil then return nil_atom end
  if value == 0 and 1 / value < 0 then
    types.has_negative_zero = true
    return any_of_kind.integer
  end
  if value ~= value then return any_of_kind.float end
  if not constants[value] then
    local kind = type(value)
    if kind == "number" then kind = value % 1 == 0 and math.abs(value) < 2 ^ 52 and "integer" or "float" end
    if kind == "boolean" then kind = tostring(value) end
    if kind == "userdata" then kind = "table" end
    constants[value] = types.atom(kind, {is_constant = true, value = value,
                                         items = kind == "table" and (frozen.contents[value] or value)})
  end
  return constants[value]
end

function types.of(value)
  local atom = types.atom_of(value)
  atom.alone = atom.alone or types.of_atoms{atom}
  return atom.alone
end

types.null = types.of(nil)
types.boolean = types.union(types.of(true), types.of(false))
types.number = types.union(types.integer, types.float)

return types
