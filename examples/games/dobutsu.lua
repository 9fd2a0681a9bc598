-- Dobutsu shogi: catch the lion, on a board of twelve squares.
-- Each animal moves one step (b2-b3): the lion any way, the giraffe straight, the elephant
-- diagonally, and the chick forwards. A chick that steps onto the last row becomes a hen, which
-- moves any way but diagonally back. A captured animal, a hen as a chick, joins its captor's hand,
-- and a turn may drop it on any empty square (C*a2). Sente's animals are the capitals.
--
-- The player to move has won if the enemy's lion can be taken, and otherwise has lost if that lion
-- stands on the mover's home row.
players("Sente", "Gote")
local board = grid(3, 4)
local animals = pieces(board, "LGECHlgech")
local hand = {C = counters("chicks", 0, 2), E = counters("elephants", 0, 2), G = counters("giraffes", 0, 2)}
set_up(animals, "gle/.c./.C./ELG")
symmetry(board, "left-right")
seen_from_mover("Ll Gg Ee Cc Hh", "half-turn") -- In the hooks, the mover has the capitals and plays north.

look.piece("LGECH", {owner = 1, colour = "yellow"})
look.piece("lgech", {owner = 2, colour = "blue"})
for pair, name in pairs{Ll = "Lion", Gg = "Giraffe", Ee = "Elephant", Cc = "Chick", Hh = "Hen"} do
  look.pair(pair, {name = name:lower(), text = name, shape = "square", size = 0.88})
end
for animal, held in pairs(hand) do look.hand(held, animal .. animal:lower(), animal .. "*") end
look.prompt("", "where it goes")

local directions = {L = "all", G = "orthogonal", E = "diagonal", C = "n", H = "orthogonal ne nw"}
local captured_as = {g = "G", e = "E", c = "C", h = "C"}
local kinds, kinds_in_hand = {"L", "G", "E", "C", "H"}, {"C", "E", "G"}

function moves(me)
  for _, animal in ipairs(kinds) do
    for from in animals:each(animal) do
      for _, to in ipairs(board:neighbours(from, directions[animal])) do
        local target = animals[to]
        local prey = captured_as[target]
        if prey or target == "." then
          if prey then hand[prey][me] = hand[prey][me] + 1 end
          animals[from], animals[to] = ".", animal == "C" and board:row(to) == 4 and "H" or animal
          move(from, "-", to)
        end
      end
    end
  end
  for _, animal in ipairs(kinds_in_hand) do
    local held = hand[animal]
    if held[me] > 0 then
      for to in animals:each(".") do
        animals[to], held[me] = animal, held[me] - 1
        move(animal, "*", to)
      end
    end
  end
end

function result()
  local lion = animals:find("l")
  if animals:any("L", board:neighbours(lion, "all")) or
     animals:any("G", board:neighbours(lion, "orthogonal")) or
     animals:any("E", board:neighbours(lion, "diagonal")) or
     animals:any("C", board:neighbours(lion, "s")) or
     animals:any("H", board:neighbours(lion, "orthogonal se sw")) then
    return "win", "the lion can be taken"
  end
  if board:row(lion) == 1 then return "loss", "the lion reached the last row" end
end

function stuck()
  return "loss", "no move"
end

function illegal()
  if animals:count("L") ~= 1 or animals:count("l") ~= 1 then return "each side has one lion" end
  for animal, letters in pairs{C = "CcHh", E = "Ee", G = "Gg"} do
    local count = hand[animal][1] + hand[animal][2]
    for letter in letters:gmatch(".") do count = count + animals:count(letter) end
    if count > 2 then return "there are only two of each animal" end
  end
end
