-- Calls a file's hooks, and checks what they return. Compiled code is translated from these same
-- functions.
local faults = require("faults")
local moves = require("moves")
local position = require("position")

local raise_at, shown, restore = faults.raise_at, faults.shown, position.restore
local result_codes = {loss = 0, draw = 1, win = 2, score = 3}

--- Takes the file's hooks by name. `result` and `moves` below give nothing while play goes on, and
--- then the code of the result, the margin and the reason. `goal` is that of a game for one.
return function(file, goal)
  local hooks = {}

  local function line_of(name) return debug.getinfo(file[name], "S").linedefined end

  local function margin_for(me, you)
    restore()
    local mine = file.score(me)
    restore()
    local yours = file.score(you)
    local margin = type(mine) == "number" and type(yours) == "number" and mine - yours
    if not margin or margin % 1 ~= 0 or math.abs(margin) > 30000 then
      raise_at(line_of("score"), "the scores are %s and %s; they should be whole numbers, at most 30000 apart",
               shown(mine), shown(yours))
    end
    return margin
  end

  local is_for_score = goal == "highest score" or goal == "lowest score"

  local function finish_alone(hook, code, reason)
    if not is_for_score then
      if code == 3 then raise_at(line_of(hook), "%s returned 'score', but the game is not played for one", hook) end
      return code, 0, reason
    end
    restore()
    local score = file.score(1)
    if type(score) ~= "number" or score % 1 ~= 0 or math.abs(score) > 30000 then
      raise_at(line_of("score"), "the score is %s; it should be a whole number from -30000 to 30000", shown(score))
    end
    return result_codes.draw, score, reason
  end

  local function finish(hook, word, reason, me, you)
    local code = result_codes[word]
    if not code then
      raise_at(line_of(hook), "%s returned %s; it should return 'win', 'loss', 'draw' or 'score', or nothing " ..
               "while play goes on", hook, shown(word))
    end
    if goal then return finish_alone(hook, code, reason) end
    if not file.score then
      if code == 3 then
        raise_at(line_of(hook), "%s returned 'score', but the file has no function score(player)", hook)
      end
      return code, 0, reason
    end
    -- A rule such as a limit on moves may call a draw whatever the scores are.
    local margin = code == 1 and 0 or margin_for(me, you)
    local by_score = margin > 0 and 2 or margin < 0 and 0 or 1
    if code ~= 3 and code ~= by_score then
      raise_at(line_of(hook), "%s returned '%s', but the mover's score less the other's is %d", hook, word, margin)
    end
    return by_score, margin, reason
  end

  local function make_moves(hook, me, you)
    moves.allow()
    local word, reason = file[hook](me, you)
    moves.forbid()
    if position.is_changed() then
      raise_at(line_of(hook), "%s changed the position after its last move; end each move with move(name), " ..
               "or take it back with undo()", hook)
    end
    return word, reason
  end

  function hooks.result(me, you)
    if not file.result then return end
    local word, reason = file.result(me, you)
    if word then return finish("result", word, reason, me, you) end
    restore()
  end

  --- For a position that `result` has not ended.
  function hooks.moves(me, you)
    if make_moves("moves", me, you) then
      raise_at(line_of("moves"), "moves returned a value; it should call move(name) for each move")
    end
    if moves.count() > 0 then return end
    local word, reason
    if file.stuck then word, reason = make_moves("stuck", me, you) end
    if (not word) == (moves.count() == 0) then
      raise_at(line_of(file.stuck and "stuck" or "moves"), word and "stuck both made a move and ended the game" or
               "the game is not over, but there is no move; end it in result, or say in function stuck() " ..
               "what becomes of a player who cannot move")
    end
    if word then return finish("stuck", word, reason, me, you) end
  end

  --- For an outcome of a throw that leaves no move.
  function hooks.stuck_after_throw(me, you)
    local before, word = moves.count(), nil
    if file.stuck then word = file.stuck(me, you) end
    if (not word) == (moves.count() == before) then
      raise_at(line_of(file.stuck and "stuck" or "moves"), word and "stuck both made a move and ended the game" or
               "an outcome of a throw leaves no move; give it one, or say in function stuck() what becomes of a " ..
               "player who cannot move")
    end
    if position.is_changed() then raise_at(line_of("stuck"), "stuck changed the position after its last move") end
    if not word then return end
    local code, margin = finish("stuck", word, nil, me, you)
    restore()
    moves.mark(moves.marks.game_end + moves.marks.step * (code + 4 * (margin + 30000)))
  end

  function hooks.lead(me, you)
    local lead = file.lead and file.lead(me, you) or 0
    if type(lead) ~= "number" or lead ~= lead then
      faults.raise("lead returned %s; it should return a number from -1000 to 1000", shown(lead))
    end
    return 0, math.floor(math.max(-1000, math.min(lead, 1000)))
  end

  return hooks
end
