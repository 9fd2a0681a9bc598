---@meta
-- Chance, and games for one. docs/chance.md is the manual.

---@class Outcomes

---The sums of so many dice.
---@param count integer
---@param sides integer|integer[] Their number, or the numbers on them.
---@return Outcomes
function dice(count, sides) end

---Outcomes that are not equally likely.
---@param weights table<string|integer, integer> Each is at least 1.
---@return Outcomes
function weighted(weights) end

---A loop over the outcomes, in which the moves after each are made.
---@param outcomes Outcomes|any[] A plain list's items are equally likely.
---@param ... NamePart The throw's name, if the player has another choice.
---@return fun(): any
function throw(outcomes, ...) end

---As throw, for one item from a bag that holds so many of each kind. It takes nothing out.
---@param counts table<string|integer, integer>
---@param ... NamePart
---@return fun(): any
function draw(counts, ...) end

---The goal of a game for one.
---@param goal "win"|"highest score"|"lowest score"|"fewest turns"
function play_for(goal) end
