-- Pig: roll a die as often as you dare, and be the first to {goal}.
-- Each roll adds to your turn's total, but a 1 ends the turn and loses that total. After a roll you
-- may hold instead, which banks the total. The second player starts with {head-start} in the bank.
local goal = option("goal", 100, "2..250", "the points that win")
local head_start = option("head-start", 0, "0..249", "the points with which the second player starts")
local bank, total = counters("bank", 0, math.max(goal, head_start)), counter("total", 0, goal + 5)
bank[2] = head_start
seen_from_mover("")
look.store(total, "left")
look.stores(bank, "left", "right")
local die = dice(1, 6)

function moves(me)
  for pips in throw(die, "roll") do
    if pips == 1 then total.value = 0; move("bust") else total.value = total.value + pips; move_again("add") end
  end
  if total.value > 0 then bank[me], total.value = bank[me] + total.value, 0; move("hold") end
end

function result(me, you)
  if bank[you] >= goal then return "loss" elseif bank[me] + total.value >= goal then return "win" end
end
