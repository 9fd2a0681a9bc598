-- The checks that keep a game file's hooks free of state outside the position.
local bytecode = require("bytecode")
local faults = require("faults")
local frozen = require("frozen")
local host = require("host")

local contents, raise, shown = frozen.contents, faults.raise, faults.shown
local sandbox = {}

local outside_state = "a hook may change only the position (pieces, numbers, marker, counter) " ..
                      "and its own locals"

local asks_for_hidden = {hidden = true, secret = true, hide = true}

local function refuse_unknown_name(name, line, names, code)
  if asks_for_hidden[name] and not string.find(code, "local[%w_, ]* " .. name) then
    faults.raise_at(line, "there is no '%s': every player sees the whole position, so hidden cards and secret " ..
                    "choices cannot be solved. For a shuffled pile that nobody has seen, use draw", name)
  end
  if _G[name] ~= nil or name == "ffi" then
    faults.raise_at(line, "'%s' is not available in a game file, which holds only rules", name)
  end
  local known = {}
  for word in pairs(names) do known[word] = true end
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
--- `code` is the file's text without comments and strings. Returns the set of globals that it reads.
function sandbox.check_globals(chunk, code, names, hooks)
  local used, top = {}, bytecode.of(chunk)
  local function check(body)
    for _, instruction in ipairs(body.instructions) do
      local name, line = instruction.constant, instruction.line
      if type(name) == "cdata" then
        faults.raise_at(line, "numbers such as 1LL and 2i are not available")
      elseif instruction.name == "GGET" then
        if names[name] == nil and not hooks[name] then refuse_unknown_name(name, line, names, code) end
        used[name] = true
      elseif instruction.name == "GSET" and body ~= top then
        faults.raise_at(line, "this sets the global '%s': %s", name, outside_state)
      elseif instruction.name == "GSET" and not hooks[name] then
        faults.raise_at(line, "%s. A name of your own starts with 'local'",
                        host.unknown_name("hook", name, faults.sorted_names(hooks)))
      end
    end
    for _, inner in ipairs(body.inner) do check(inner) end
  end
  check(top)
  return used
end

--- Refuses an assignment, here or in an inner function, to a variable named in `lasting`.
local function check_assignments(body, lasting)
  local inherited = {}
  for _, name in pairs(body.upvalue_names) do inherited[name] = not lasting or lasting[name] end
  for _, instruction in ipairs(body.instructions) do
    local name = instruction.a_mode == "upvalue" and body.upvalue_names[instruction.a]
    if inherited[name] then
      faults.raise_at(instruction.line, "this changes '%s', which is declared outside the hooks: %s", name,
                      outside_state)
    end
  end
  for _, inner in ipairs(body.inner) do check_assignments(inner, inherited) end
end

--- Freezes all that the hooks can reach. `names` holds the library functions, which keep no state.
--- Returns the file's functions among what it reached.
function sandbox.seal(hooks, names)
  local sealed, functions = {}, {}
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
    sealed[value], functions[#functions + 1] = value, value
    check_assignments(bytecode.of(value))
    for index = 1, bytecode.of(value).upvalues do
      local upvalue_name, upvalue = debug.getupvalue(value, index)
      debug.setupvalue(value, index, seal(upvalue, upvalue_name))
    end
    return value
  end
  for _, name in ipairs(faults.sorted_names(hooks)) do seal(hooks[name], name) end
  return functions
end

return sandbox
