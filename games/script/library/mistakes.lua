-- Finds mistakes that Lua would run without complaint, and that would give the value of another game.
local bytecode = require("bytecode")
local faults = require("faults")
local frozen = require("frozen")
local position = require("position")

local raise_at, shown = faults.raise_at, faults.shown
local find, sub = string.find, string.sub
local mistakes = {}

-- The text ----------------------------------------------------------------------------------------

local function end_of_bracketed(source, at)
  local level = string.match(source, "^%[(=*)%[", at)
  return level and (select(2, find(source, "]" .. level .. "]", at, true)) or #source)
end

--- Where the comment or string that starts at `at` ends, if one does.
local function end_of_prose(source, at)
  if find(source, "^%-%-", at) then
    return end_of_bracketed(source, at + 2) or select(2, find(source, "^[^\n]*", at))
  end
  if not find(source, "^['\"]", at) then return end_of_bracketed(source, at) end
  local stops = "[\\\n" .. sub(source, at, at) .. "]"
  at = find(source, stops, at + 1)
  while at and sub(source, at, at) == "\\" do at = find(source, stops, at + 2) end
  return at or #source
end

--- The source without its comments and strings, on the same lines.
function mistakes.code_of(source)
  local parts, at = {}, 1
  while at <= #source do
    local start = find(source, "[-'\"[]", at) or #source
    local last = end_of_prose(source, start)
    parts[#parts + 1] = sub(source, at, last and start - 1 or start)
    if last then parts[#parts + 1] = " " .. string.gsub(sub(source, start, last), "[^\n]+", "") end
    at = (last or start) + 1
  end
  return table.concat(parts)
end

local function line_at(code, place) return 1 + select(2, string.gsub(sub(code, 1, place), "\n", "")) end

--- Word processors and web pages put these in. Lua takes them for letters.
local look_alikes = {
  {"\194\160", "a no-break space (U+00A0)", "an ordinary space"},
  {"\226\128[\128-\141\175]", "a typographic or invisible space", "an ordinary space"},
  {"\226\128[\152-\159]", "a curly quote", "straight quotes"},
  {"\194[\171\187]", "an angle quote", "straight quotes"},
  {"\226\128[\144-\149]", "a long dash", "- for a minus, and -- for a comment"},
  {"\226\136\146", "a typographic minus (U+2212)", "-"},
  {"\226\128\166", "an ellipsis (U+2026)", "full stops"},
  {"\226\137[\160\164\165]", "a mathematical sign", "~=, <= or >="},
  {"\195\151", "a multiplication sign (U+00D7)", "*"},
}

function mistakes.check_characters(code)
  local first, found
  for _, character in ipairs(look_alikes) do
    local place = find(code, character[1])
    if place and place < (first or math.huge) then first, found = place, character end
  end
  if found then raise_at(line_at(code, first), "this line has %s; type %s", found[2], found[3]) end
end

-- Hooks -------------------------------------------------------------------------------------------

local function refuse_second_definitions(chunk)
  local lines, conditional_until = {}, 0
  for place, instruction in ipairs(bytecode.of(chunk).instructions) do
    local name = instruction.constant
    conditional_until = math.max(conditional_until, instruction.target or 0)
    if instruction.name == "GGET" then lines[name] = nil end
    if instruction.name == "GSET" then
      -- Under an "if", a second definition is a variant of the rules.
      if lines[name] and place >= conditional_until then
        raise_at(instruction.line, "%s was already defined, on line %d, and this would replace it; join the two",
                 name, lines[name])
      end
      lines[name] = instruction.line
    end
  end
end

function mistakes.check_hooks(chunk, code, hook_names)
  refuse_second_definitions(chunk)
  for _, name in ipairs(faults.sorted_names(hook_names)) do
    local place = find(code, "local%s+function%s+" .. name .. "%s*%(") or
                  find(code, "local%s+" .. name .. "%s*=%s*function%s*%(")
    if place and select(2, string.gsub(code, "%f[%w_]" .. name .. "%f[^%w_]", "")) == 1 then
      raise_at(line_at(code, place), "%s is local, so it is no hook and is never called; leave out 'local'", name)
    end
  end
end

-- Comparisons that always come out the same -------------------------------------------------------

--- What is known of the value in a slot is one of: {value}, a constant; {field}, the field itself;
--- {read_from}, what some field holds; {is_side}, a hook's me or you.
local function fact_about(value)
  local field = position.field_of(value)
  return field and {field = field} or {value = value, is_constant = true}
end

local function fact_about_item(container)
  if not container then return nil end
  if container.field then return {read_from = container.field} end
  local _, item = next(frozen.contents[container.value] or {})
  local fact = fact_about(item)
  for _, other in pairs(fact.field and frozen.contents[container.value] or {}) do
    local field = fact_about(other).field
    if not field or field.kind ~= fact.field.kind then return nil end
  end
  -- The item is some field of that kind, but perhaps not the first.
  return fact.field and {field = {kind = fact.field.kind, keys = fact.field.keys}}
end

local function is_only_of_its_kind(field)
  for _, other in ipairs(position.fields) do
    if other ~= field and other.kind == field.kind then return false end
  end
  return true
end

local function check_comparison(one, other, line, game)
  if not one then return end
  local is_constant = other and other.is_constant
  local value = other and other.value
  -- A file may ask whether a field exists, or which of several fields it has in hand.
  local is_meant = other and (other.field or is_constant and not value) or
                   not other and one.field and (#one.field.keys > 1 or not is_only_of_its_kind(one.field))
  if one.field and not is_meant then
    local key = one.field.keys[1]
    raise_at(line, "this compares the %s itself, which equals nothing else; compare what it holds, as in %s",
             one.field.kind, type(key) == "string" and "name." .. key or "name[...]")
  end
  if not is_constant then return end
  if one.is_side and game.swaps and type(value) == "number" then
    raise_at(line, "under seen_from_mover the mover is always player 1, so this comparison never varies; " ..
             "if the two players' rules differ, leave seen_from_mover out")
  end
  local field = one.read_from
  if not field then return end
  if field.kind == "pieces" then
    -- An option may add a kind of piece.
    local could_be = type(value) == "string" and find(value, "^[!-~]$") and (#game.options > 0 or not field.codes)
    if not (could_be or field.codes and field.codes[value]) then
      raise_at(line, "a cell never holds %s: it holds a piece, or '.' when it is empty", shown(value))
    end
  elseif type(value) ~= "number" and not (field.kind == "marker" and value == false) then
    raise_at(line, "this is never %s: %s", shown(value), field.kind == "marker" and
             "a marker's cell is a cell, such as board:cell('a1'), or false" or "it is a number")
  end
end

--- The slots that an instruction reads as plain operands.
local function reads(instruction, slot)
  return instruction.a_mode == "slot" and instruction.a == slot or
         instruction.b_mode == "slot" and instruction.b == slot or
         instruction.c_mode == "slot" and instruction.c == slot
end

--- The line on which a hook first reads `me` or `you`, if it does.
function mistakes.line_that_reads_sides(hook)
  local body = bytecode.of(hook)
  for _, instruction in ipairs(body.instructions) do
    for slot = 0, math.min(body.params, 2) - 1 do
      if reads(instruction, slot) then return instruction.line end
    end
  end
end

--- Follows values along each straight run of instructions. `upvalues` has their facts by name.
local function check_body(body, upvalues, sides, game)
  local is_target, facts = {}, {}
  for _, instruction in ipairs(body.instructions) do
    is_target[instruction.target or 0] = true
    if instruction.a_mode == "destination" and instruction.a < sides then sides = 0 end
  end
  local function fact_in(slot) return slot < sides and {is_side = true} or facts[slot] end
  for place, instruction in ipairs(body.instructions) do
    if is_target[place] then facts = {} end
    local name, a = instruction.name, instruction.a
    if find(name, "^IS[EN][QE][VSNP]$") then
      local other = instruction.c_mode ~= "slot" and fact_about(instruction.constant) or fact_in(instruction.c)
      check_comparison(fact_in(a), other, instruction.line, game)
      check_comparison(other, fact_in(a), instruction.line, game)
    elseif name == "UGET" then
      facts[a] = upvalues[body.upvalue_names[instruction.c]]
    elseif name == "MOV" then
      facts[a] = fact_in(instruction.c)
    elseif find(name, "^TGET") then
      local item = fact_about_item(fact_in(instruction.b))
      facts[a] = item and not (item.read_from and name == "TGETS" and #item.read_from.keys > 1) and item or nil
    elseif instruction.a_mode == "destination" then
      facts[a] = nil
    elseif instruction.a_mode == "base" and name ~= "JMP" then
      facts = {}
    end
  end
end

--- `functions` are the file's own that the hooks can reach.
function mistakes.check_comparisons(functions, game)
  local takes_sides = {}
  for _, name in ipairs{"moves", "result", "stuck", "illegal", "lead", "history"} do
    local hook = game.hooks[name]
    local line = hook and not game.players and mistakes.line_that_reads_sides(hook)
    if line then
      raise_at(line, "in an impartial game, me and you are nil: a position does not say whose turn it is. " ..
               "If the two players' rules differ, leave impartial() out")
    end
    takes_sides[hook or name] = true
  end
  for _, code in ipairs(functions) do
    local body, upvalues = bytecode.of(code), {}
    for index = 1, body.upvalues do
      local name, value = debug.getupvalue(code, index)
      upvalues[name] = fact_about(value)
    end
    check_body(body, upvalues, takes_sides[code] and math.min(body.params, 2) or 0, game)
  end
end

return mistakes
