-- Errors in a game file, in words for its author. The host adds the file and the position.
local host = require("host")

local faults = {}

--- The chunk name under which a game file is loaded, which tells its functions from the library's.
faults.chunk = "=game"

function faults.raise(message, ...)
  error(string.format(message, ...), 0)
end

--- A value as a message quotes it. Addresses differ from run to run, so they are never shown.
function faults.shown(value)
  local kind = type(value)
  if kind == "string" then return host.in_quotes(value) end
  if kind == "number" or kind == "boolean" or kind == "nil" then return tostring(value) end
  return kind == "function" and "a function" or "a table"
end

function faults.sorted_names(set)
  local names = {}
  for name in pairs(set) do names[#names + 1] = name end
  table.sort(names)
  return names
end

--- Refuses a name that is not a key of `known`, and suggests the nearest.
function faults.unknown(kind, name, known)
  if type(name) ~= "string" then faults.raise("%s is not a %s", faults.shown(name), kind) end
  error(host.unknown_name(kind, name, faults.sorted_names(known)), 0)
end

function faults.require_whole(number, least, most, what)
  if type(number) ~= "number" or number % 1 ~= 0 or number < least or number > most then
    faults.raise("%s should be a whole number from %d to %d, not %s", what, least, most,
                 faults.shown(number))
  end
end

function faults.require_text(text, what)
  if type(text) ~= "string" then
    faults.raise("%s should be text in quotes, not %s", what, faults.shown(text))
  end
end

--- The line of the game file that is running, or nil.
function faults.current_line()
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then return nil end
    if frame.source == faults.chunk then return frame.currentline end
  end
end

--- An error whose line is not the one that is running.
function faults.raise_at(line, message, ...)
  error({line = line, message = string.format(message, ...)})
end

return faults
