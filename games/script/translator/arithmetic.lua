-- Translates Lua's operators on numbers and strings.
local flow = require("flow")
local standard = require("standard")
local types = require("types")

local format = string.format
local arithmetic = {}

--- The place of each function in `standard.pure`.
local pure_numbers = {}
for number, operation in ipairs(standard.pure) do pure_numbers[operation] = number end
arithmetic.pure_numbers = pure_numbers
arithmetic.concat, arithmetic.less, arithmetic.power, arithmetic.modulo = unpack(standard.pure)

local most_choices, plain_kinds = 100, "nil false true integer float string"

--- The type of a function's first result, found by trying it on every choice of arguments, if those are few.
local function tried(operation, arguments)
  local choices, results, chosen = 1, {}, {}
  for _, argument in ipairs(arguments) do
    choices = choices * (types.is_finite(argument.type) and types.is_only(argument.type, plain_kinds) and
                         #argument.type.atoms or math.huge)
  end
  if choices > most_choices or choices ~= choices then return nil end
  for choice = 0, choices - 1 do
    local rest = choice
    for index, argument in ipairs(arguments) do
      local atoms = argument.type.atoms
      chosen[index], rest = atoms[rest % #atoms + 1].value, math.floor(rest / #atoms)
    end
    local is_sound, result = pcall(operation, unpack(chosen, 1, #arguments))
    if is_sound then results[#results + 1] = types.atom_of(result) end
  end
  return types.of_atoms(results), choices == 1
end

--- A call of one of `standard.pure`, whose first result is of the type `set`.
function arithmetic.pure(step, operation, arguments, set, has_several)
  local texts = {}
  for index, argument in ipairs(arguments) do
    texts[index] = argument.text
  end
  local known, is_only_choice = tried(operation, arguments)
  if is_only_choice and known.constant and not has_several then return flow.value(known) end
  step:note_line()
  return {type = known or set, text = format("PURE(c, %d, %d, %s)", pure_numbers[operation], #texts,
                                             texts[1] and table.concat(texts, ", ") or "0")}
end

--- A value as an operand of arithmetic. If it can only be a whole number, so is the result's type.
function arithmetic.operand(value)
  if value.type.has.string then return flow.value(types.number, "coerced(c, %s)", value.text) end
  if value.type.has.float then return {type = types.number, text = value.text, constant = value.type.constant} end
  return flow.narrowed(value, "integer")
end

local function constant_of(value)
  local atom = value.constant or value.type.constant
  -- A value that was narrowed to one constant still has its check to run.
  return atom and not string.find(value.text, "(c, ", 1, true) and atom.value
end

local function is_small(value) return math.abs(constant_of(value) or math.huge) <= 1024 end

local operators = {
  ADD = {sign = "+", apply = function(a, b) return a + b end},
  SUB = {sign = "-", apply = function(a, b) return a - b end},
  MUL = {sign = "*", apply = function(a, b) return a * b end},
  DIV = {apply = function(a, b) return a / b end},
  MOD = {apply = arithmetic.modulo},
}

--- `name` is a key of `operators`.
function arithmetic.binary(step, name, a, b)
  a, b = arithmetic.operand(a), arithmetic.operand(b)
  if a.type == types.none or b.type == types.none then return flow.impossible end
  local operator, are_whole = operators[name], not a.type.has.float and not b.type.has.float
  local known = constant_of(a) and constant_of(b) and operator.apply(constant_of(a), constant_of(b))
  if known and math.abs(known) < 2 ^ 51 and known % 1 == 0 then return flow.constant(known) end
  if are_whole and (name == "ADD" or name == "SUB") and (is_small(a) or is_small(b)) then
    return flow.value(types.integer, "(%s %s %s)", a.text, operator.sign, b.text)
  end
  step:note_line()
  if name == "DIV" then return flow.value(types.number, "divide(c, %s, %s)", a.text, b.text) end
  if not are_whole then
    if name == "MOD" then return arithmetic.pure(step, arithmetic.modulo, {a, b}, types.number) end
    return flow.value(types.number, "number(c, real(c, %s) %s real(c, %s))", a.text, operator.sign, b.text)
  end
  if name == "MUL" or name == "MOD" then
    return flow.value(types.integer, "%s(c, %s, %s)", name == "MUL" and "multiply" or "modulo", a.text, b.text)
  end
  return flow.value(types.integer, "not_too_large(c, %s %s %s)", a.text, operator.sign, b.text)
end

--- Whether a < b, as C, or as a boolean where that is known. Nothing if they cannot be compared.
function arithmetic.is_less(a, b)
  local kinds = a.type.has.string and b.type.has.string and "integer float string" or "integer float"
  local left, right = types.only(a.type, kinds), types.only(b.type, kinds)
  if left == types.none or right == types.none then return nil end
  if a.type.constant and b.type.constant then return a.type.constant.value < b.type.constant.value end
  if types.is_only(left, "integer") and types.is_only(right, "integer") then
    return format("%s < %s", flow.narrowed(a, "integer").text, flow.narrowed(b, "integer").text)
  end
  return format("is_less(c, %s, %s)", a.text, b.text)
end

--- The same for a == b.
function arithmetic.is_equal(a, b)
  if a.type.constant and b.type.constant then return a.type == b.type end
  for kind in pairs(a.type.has) do
    if b.type.has[kind] then return format("%s == %s", a.text, b.text) end
  end
  return false
end

return arithmetic
