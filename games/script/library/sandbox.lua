-- The checks that keep a game file's hooks free of state outside the position.
local faults = require("faults")
local frozen = require("frozen")
local host = require("host")
local inspect = require("jit.util")
local steps = require("steps")

local contents, raise, shown = frozen.contents, faults.raise, faults.shown
local sandbox = {}

--- Instruction numbers differ between builds of LuaJIT, so they are read off samples.
local function first_instruction(source)
  return bit.band(inspect.funcbc(loadstring("local u; return function(v) " .. source .. " end")(), 1), 255)
end

local reads_global, writes_global = first_instruction("return g"), first_instruction("g = v")
local writes_upvalue = {}
for _, value in ipairs{"v", "'s'", "1.5", "nil"} do
  writes_upvalue[first_instruction("u = " .. value)] = true
end

--- Calls visit(operation, a, d, line) for each instruction of a function's own body.
local function each_instruction(code, visit)
  for place = 1, inspect.funcinfo(code).bytecodes - 1 do
    local instruction = inspect.funcbc(code, place)
    visit(bit.band(instruction, 255), bit.band(bit.rshift(instruction, 8), 255),
          bit.rshift(instruction, 16), inspect.funcinfo(code, place).currentline)
  end
end

local function inner_functions(code)
  local inner = {}
  for index = inspect.funcinfo(code).gcconsts, 1, -1 do
    local constant = inspect.funck(code, -index)
    if type(constant) == "proto" then inner[#inner + 1] = constant end
    if type(constant) == "cdata" then
      faults.raise_at(inspect.funcinfo(code).linedefined, "numbers such as 1LL and 2i are not available")
    end
  end
  return inner
end

local outside_state = "a hook may change only the position (pieces, numbers, marker, counter) " ..
                      "and its own locals"

local function refuse_unknown_name(name, line, names, source)
  if _G[name] ~= nil or name == "ffi" then
    faults.raise_at(line, "'%s' is not available in a game file, which holds only rules", name)
  end
  local known = {}
  for word in pairs(names) do known[word] = true end
  local code = string.gsub(source, "%-%-[^\n]*", "")
  for _, declaration in ipairs{"local ([%w_, ]+)", "for ([%w_, ]+)", "function[%w_ ]*%(([%w_, ]*)"} do
    for words in string.gmatch(code, declaration) do
      for word in string.gmatch(string.gsub(words, " in .*", ""), "[%a_][%w_]*") do known[word] = true end
    end
  end
  if known[name] then
    faults.raise_at(line, "'%s' is not known here: a local is known only below its declaration, " ..
                    "and inside its block", name)
  end
  local guess = host.unknown_name("name", name, faults.sorted_names(known))
  faults.raise_at(line, "%s", string.match(guess, "^.-%?") or "unknown name " .. shown(name))
end

--- Refuses each global that is neither one of `names` nor a hook, even on a line that never runs.
--- Returns the set of those that the file reads.
function sandbox.check_globals(chunk, source, names, hooks)
  local used = {}
  local function check(code)
    each_instruction(code, function(operation, _, constant, line)
      if operation ~= reads_global and operation ~= writes_global then return end
      local name = inspect.funck(code, -constant - 1)
      if operation == reads_global then
        if names[name] == nil and not hooks[name] then refuse_unknown_name(name, line, names, source) end
        used[name] = true
      elseif code ~= chunk then
        faults.raise_at(line, "this sets the global '%s': %s", name, outside_state)
      elseif not hooks[name] then
        faults.raise_at(line, "%s. A name of your own starts with 'local'",
                        host.unknown_name("hook", name, faults.sorted_names(hooks)))
      end
    end)
    for _, inner in ipairs(inner_functions(code)) do check(inner) end
  end
  check(chunk)
  return used
end

--- Refuses an assignment, here or in an inner function, to a variable named in `lasting`.
local function check_assignments(code, lasting)
  local inherited = {}
  for index = 0, inspect.funcinfo(code).upvalues - 1 do
    local name = inspect.funcuvname(code, index)
    inherited[name] = not lasting or lasting[name]
  end
  each_instruction(code, function(operation, upvalue, _, line)
    local name = writes_upvalue[operation] and inspect.funcuvname(code, upvalue)
    if inherited[name] then
      faults.raise_at(line, "this changes '%s', which is declared outside the hooks: %s", name,
                      outside_state)
    end
  end)
  for _, inner in ipairs(inner_functions(code)) do check_assignments(inner, inherited) end
end

--- Freezes all that the hooks can reach. `names` holds the library functions, which keep no state.
function sandbox.seal(hooks, names)
  local sealed = {[steps.take] = steps.take}
  for _, value in pairs(names) do
    for _, member in pairs(contents[value] or {value}) do sealed[member] = member end
  end
  local function seal(value, name)
    if type(value) ~= "table" and type(value) ~= "function" then return value end
    if sealed[value] then return sealed[value] end
    if type(value) == "table" then
      local copy = {}
      sealed[value] = frozen.table(copy, #value)
      for key, item in pairs(value) do copy[seal(key, name)] = seal(item, name) end
      return sealed[value]
    end
    if debug.getinfo(value, "S").source ~= faults.chunk then
      raise("'%s' keeps an iterator or a method for the hooks; call it inside the hook instead", name)
    end
    sealed[value] = value
    check_assignments(value)
    for index = 1, inspect.funcinfo(value).upvalues do
      local upvalue_name, upvalue = debug.getupvalue(value, index)
      debug.setupvalue(value, index, seal(upvalue, upvalue_name))
    end
    return value
  end
  for _, name in ipairs(faults.sorted_names(hooks)) do seal(hooks[name], name) end
end

return sandbox
