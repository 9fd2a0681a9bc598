-- Ends a game file's endless loops. Lua's own hooks do not fire in compiled code, so the file is
-- rewritten to count a step in each loop and function. After many steps, the host reads its clock.
local batch = require("batch")
local host = require("host")

local find, match, sub = string.find, string.match, string.sub
local steps = {}

local function ask_host()
  local objection = host.objection()
  if objection then error(objection, 0) end
end

--- The line is kept for an error that leaves no stack to read, such as a lack of memory.
function steps.take(line)
  local left = batch.steps_left - 1
  batch.steps_left, batch.line = left, line
  if left < 0 then ask_host() end
end

--- For the library's own work, where a file decides how much there is.
function steps.spend(count)
  batch.steps_left = batch.steps_left - math.min(count, host.free_steps)
  if batch.steps_left < 0 then ask_host() end
end

local function end_of_quoted(source, at)
  local quote_or_escape = "[\\" .. sub(source, at, at) .. "]"
  at = find(source, quote_or_escape, at + 1)
  while sub(source, at, at) == "\\" do at = find(source, quote_or_escape, at + 2) end
  return at
end

local function end_of_bracketed(source, at)
  local level = match(source, "^%[(=*)%[", at)
  return level and select(2, find(source, "]" .. level .. "]", at, true))
end

--- Where the comment, string, word or sign that starts at `at` ends.
local function end_of_token(source, at)
  if find(source, "^%-%-", at) then
    return end_of_bracketed(source, at + 2) or select(2, find(source, "^[^\n]*", at))
  end
  if find(source, "^['\"]", at) then return end_of_quoted(source, at) end
  return end_of_bracketed(source, at) or select(2, find(source, "^[%w_\128-\255]+", at)) or at
end

--- Takes a text that compiles, with "\n" as its only line end. The result has the same lines, and
--- its chunk takes `steps.take` as an argument.
function steps.counted(source)
  local name = "step"
  for word in string.gmatch(source, "step[%w_]*") do
    if #word >= #name then name = word .. "_" end
  end
  local parts, at, line, in_parameters = {"local " .. name .. " = ...;"}, 1, 1, false
  while at <= #source do
    local last = end_of_token(source, at)
    local token = sub(source, at, last)
    at, line = last + 1, line + select(2, string.gsub(token, "\n", ""))
    if token == "goto" then
      token = " " .. name .. "(" .. line .. "); goto"
    elseif token == "do" or token == "repeat" or (token == ")" and in_parameters) then
      token, in_parameters = token .. " " .. name .. "(" .. line .. ");", false
    elseif token == "function" then
      in_parameters = true
    end
    parts[#parts + 1] = token
  end
  return table.concat(parts)
end

return steps
