-- Reads the instructions of a Lua function, for the checks of a game file and for the translator.
-- LuaJIT's src/lj_bc.h defines them.
local inspect = require("jit.util")

local band, rshift = bit.band, bit.rshift
local bytecode = {}

local names = {}
for name in string.gmatch([[
  ISLT ISGE ISLE ISGT ISEQV ISNEV ISEQS ISNES ISEQN ISNEN ISEQP ISNEP ISTC ISFC IST ISF ISTYPE ISNUM MOV NOT UNM LEN
  ADDVN SUBVN MULVN DIVVN MODVN ADDNV SUBNV MULNV DIVNV MODNV ADDVV SUBVV MULVV DIVVV MODVV POW CAT KSTR KCDATA
  KSHORT KNUM KPRI KNIL UGET USETV USETS USETN USETP UCLO FNEW TNEW TDUP GGET GSET TGETV TGETS TGETB TGETR TSETV
  TSETS TSETB TSETM TSETR CALLM CALL CALLMT CALLT ITERC ITERN VARG ISNEXT RETM RET RET0 RET1 FORI JFORI FORL IFORL
  JFORL ITERL IITERL JITERL LOOP ILOOP JLOOP JMP]], "%S+") do
  names[#names + 1] = name
end

-- The numbers above and the layout of calls are those of this version and these flags.
local version, flags = string.byte(string.dump(function() end, true), 4, 5)
assert(version == 2 and band(flags, 9) == 8, "this needs LuaJIT 2.1 for a 64-bit, little-endian processor")

--- What an operand is.
local modes = {[0] = "none", "destination", "base", "slot", "base", "upvalue", "literal", "signed", "primitive",
               "number", "object", "object", "function", "jump", "object"}
local primitives = {false, true}

local function decode(code, place)
  local word, mode = inspect.funcbc(code, place)
  local b_mode, c_mode = modes[band(rshift(mode, 3), 15)], modes[band(rshift(mode, 7), 15)]
  local c = b_mode == "none" and rshift(word, 16) or band(rshift(word, 16), 255)
  local instruction = {
    name = names[band(word, 255) + 1], a = band(rshift(word, 8), 255), b = rshift(word, 24), c = c,
    a_mode = modes[band(mode, 7)], b_mode = b_mode, c_mode = c_mode, line = inspect.funcinfo(code, place).currentline,
  }
  if c_mode == "jump" then
    instruction.target = place + c - 0x7FFF
  elseif c_mode == "object" or c_mode == "function" then
    instruction.constant = inspect.funck(code, -c - 1)
  elseif c_mode == "number" then
    instruction.constant = inspect.funck(code, c)
  elseif c_mode == "primitive" then
    instruction.constant = primitives[c]
  elseif c_mode == "literal" or c_mode == "signed" then
    instruction.constant = c_mode == "signed" and c >= 0x8000 and c - 0x10000 or c
  end
  return instruction
end

local known = {}

--- The body of a function or a prototype: its `instructions`, the bodies of its `inner` functions,
--- and what jit.util.funcinfo says. An instruction has `name`, the operands `a`, `b` and `c` with
--- their modes, `line`, and perhaps the `constant` or `target` that c stands for.
function bytecode.of(code)
  if known[code] then return known[code] end
  local body = inspect.funcinfo(code)
  body.instructions, body.inner, body.upvalue_names = {}, {}, {}
  for index = 0, body.upvalues - 1 do body.upvalue_names[index] = inspect.funcuvname(code, index) end
  for place = 1, body.bytecodes - 1 do
    local instruction = decode(code, place)
    if instruction.c_mode == "function" then
      instruction.constant = bytecode.of(instruction.constant)
      table.insert(body.inner, instruction.constant)
    end
    body.instructions[place] = instruction
  end
  known[code] = body
  return body
end

--- Gives each inner function of `code` its `captures`: for each upvalue, the `slot` or `upvalue` of
--- the enclosing function that it refers to, and whether that slot `is_fixed` once it is set. Only
--- a dump has these. It lists inner functions before their parents.
function bytecode.find_captures(code)
  local dump, at = string.dump(code, true), 6
  local function number()
    local value, scale = 0, 1
    repeat
      local byte = string.byte(dump, at)
      value, scale, at = value + band(byte, 127) * scale, scale * 128, at + 1
    until byte < 128
    return value
  end
  local function read(body)
    for _, inner in ipairs(body.inner) do read(inner) end
    local length = number()
    local next_body = at + length
    at = at + 4
    number()
    number()
    local instruction_count = number()
    at = at + 4 * instruction_count
    assert(instruction_count == #body.instructions)
    body.captures = {}
    for index = 0, body.upvalues - 1 do
      local low, high = string.byte(dump, at + 2 * index, at + 2 * index + 1)
      body.captures[index] = high >= 128 and {slot = low, is_fixed = band(high, 64) ~= 0} or {upvalue = low}
    end
    at = next_body
  end
  read(bytecode.of(code))
end

return bytecode
