-- The L game: leave your opponent's L no new place.
-- Lift your L and put it down in a new place, turned or flipped as you like. You may then move one
-- of the two neutral pieces to any empty cell. A player who cannot move the L loses.
--
-- A move names the L's corner and the end of its short arm, then the end of its long arm, then any
-- move of a neutral piece: a1b1a3 or a1b1a3:a4-c2.
players("Red", "Blue")
local board = grid(4, 4)
local cells = pieces(board, "rbo")
set_up(cells, [[
  o r r .
  . b r .
  . b r .
  . b b o
]])
seen_from_mover("rb") -- In the hooks, "r" is always the mover's L.
look.pair("rb", {name = "L", shape = "square", size = 0.86})
look.piece("o", {name = "neutral piece", colour = "yellow", size = 0.7})
look.prompt("", "an end of the L: the short arm's first")
look.prompt(":", "a neutral piece to move")

local places = {}
for _, corner in ipairs(board.cells) do
  for long, sides in pairs{n = "e w", s = "e w", e = "n s", w = "n s"} do
    local middle, tip = board:step(corner, long), board:step(corner, long .. long)
    for _, short in ipairs(tip and board:neighbours(corner, sides) or {}) do
      local name = board:name(corner) .. board:name(short) .. board:name(tip)
      table.insert(places, {name = name, cells = {corner, short, middle, tip}})
    end
  end
end

local function put_down(place)
  for cell in cells:each("r") do cells[cell] = "." end
  cells:fill("r", place.cells)
end

function moves()
  for _, place in ipairs(places) do
    local is_blocked = cells:any("b", place.cells) or cells:any("o", place.cells)
    if not is_blocked and not cells:all("r", place.cells) then
      put_down(place)
      move(place.name)
      for from in cells:each("o") do
        for _, to in ipairs(board.cells) do
          put_down(place)
          if cells[to] == "." then
            cells[from], cells[to] = ".", "o"
            move(place.name, ":", from, "-", to)
          else
            undo()
          end
        end
      end
    end
  end
end

function stuck()
  return "loss", "no place for the L"
end
