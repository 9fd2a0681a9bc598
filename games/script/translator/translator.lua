-- Translates a loaded game's hooks to C. docs/architecture.md has the method.
local arithmetic = require("arithmetic")
local calls = require("calls")
local constants = require("constants")
local flow = require("flow")
local natives = require("natives")
local packed = require("packed")
local position = require("position")
local standard = require("standard")
local translate = require("instructions")
local types = require("types")

local format = string.format

local function numbered(pattern, first, last)
  local all = {}
  for number = first, last do all[#all + 1] = format(pattern, number) end
  return table.concat(all)
end

--- An instance's parameters and body, in which @N@ stands for the name of instance N.
local function definition_of(instance)
  local body = instance.body
  local parameters = "(Context* restrict c" .. (instance.callee.is_constant and "" or ", Tagged self") ..
                     numbered(", Tagged r%d", 0, body.params - 1) ..
                     numbered(", Tagged v%d", 1, #instance.extras) .. ")"
  local lines = {"{ Tagged n, t, u" .. numbered(", r%d", body.params, instance.slot_count - 1) ..
                 numbered(", o%d", 1, instance.result_count or 0) .. ";"}
  for slot = 0, body.stackslots do
    if instance.shared[slot] then lines[#lines + 1] = format("Box* b%d = 0;", slot) end
  end
  if instance.is_recursive then lines[#lines + 1] = "check_depth(c);" end
  for place = 1, #body.instructions do
    local point = instance.points[place]
    if point then lines[#lines + 1] = (point.is_target and format("L%d: ;", place) or "") .. point.code end
  end
  return parameters, table.concat(lines, "\n") .. "\n__builtin_unreachable(); }"
end

--- Adds the functions that some code calls to `parts`, and returns the code with their names. Instances
--- whose code came out the same share one function.
local function with_functions(code, parts, names)
  return (string.gsub(code, "@(%d+)@", function(number)
    local instance = calls.instances[tonumber(number)]
    if instance.name then return instance.name end
    local parameters, body = definition_of(instance)
    if instance.is_recursive then
      instance.name = "f" .. number
      table.insert(parts, format("static Tagged %s%s;", instance.name, parameters))
    end
    local definition = parameters .. " " .. with_functions(body, parts, names)
    if instance.is_recursive or not names[definition] then
      names[definition] = "f" .. number
      table.insert(parts, format("static inline Tagged f%s%s", number, definition))
    end
    instance.name = names[definition]
    return instance.name
  end))
end

--- The body of run_hooks. Each player has code of its own, in which `me` is a constant.
local function entry(game, hooks)
  local function for_sides(...)
    local calls_of = {}
    for _, name in ipairs{"lead", "result", "moves"} do
      calls_of[name] = calls.lua_function({}, types.atom_of(hooks[name]), nil,
                                          {flow.constant((...)), flow.constant((select(2, ...)))}).statement
    end
    return format("if (c->asked == asks_lead) { %s return t; }\n" ..
                  "if (c->asked & asks_result) { %s if (t != TAGGED_NIL) return t; }\n" ..
                  "if (c->asked & asks_moves) { %s return t; }\nreturn TAGGED_NIL;",
                  calls_of.lead, calls_of.result, calls_of.moves)
  end
  if not game.mover or game.swaps then return for_sides(game.sides()) end
  return format("if (%s == 1) { %s }\n%s", packed.read(game.mover, flow.constant("value")).text, for_sides(1, 2),
                for_sides(2, 1))
end

--- Returns what translation.hpp holds. With `notes_lines`, the code keeps the running line up to date.
return function(game, hooks, notes_lines)
  constants.prepare(game.shape)
  packed.add_natives(game.shape, natives.by_function)
  local run_hooks = entry(game, hooks)
  flow.settle(function(step, instruction)
    if notes_lines and step.instance.is_own then step:emit("*(volatile int*)&c->line = %d;", instruction.line) end
    return translate[instruction.name](step, instruction)
  end)

  local functions, words = {}, math.ceil(position.bits / 64)
  run_hooks = with_functions(run_hooks, functions, {})
  table.insert(functions, format("static Tagged run_hooks(Context* restrict c) { Tagged t;\n%s }", run_hooks))
  local numbers = arithmetic.pure_numbers
  local settings = format("#define WORDS %d\n#define STRIDE %d\n#define CELLS %d\n#define NUMERALS %d\n" ..
                          "#define PURE_LESS %d\n#define PURE_TOSTRING %d\n#define PURE_TONUMBER %d\n" ..
                          "#define PURE_POWER %d\n",
                          words, words <= 2 and words or 8, game.shape and #game.shape.places or 0, natives.numerals(),
                          numbers[arithmetic.less], numbers[standard.names.tostring], numbers[tonumber],
                          numbers[arithmetic.power])
  local memory, entries = constants.memory()
  return {settings = settings, definitions = packed.definitions, functions = functions, memory = memory,
          entries = entries, strings = constants.strings, has_negative_zero = types.has_negative_zero}
end
