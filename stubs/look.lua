---@meta
-- How a game file looks, for the Lua language server. docs/looks.md is the reference.

---@alias Place "left"|"right"|"above"|"below"

---@class Look
---@field name? string
---@field owner? Player
---@field colour? "white"|"black"|"red"|"orange"|"yellow"|"green"|"blue"|"purple"|"brown"|"beige"
---@field shape? "disc"|"square"|"hexagon"|"triangle"|"ring"|"cross"
---@field size? number Its share of the cell, from 0.2 to 1.
---@field turn? integer Degrees clockwise.
---@field text? string
---@field blank? integer On numbers: the one that leaves its cell blank.

---@class Looks
---@field piece fun(pieces: string, look: Look)
---@field pair fun(pieces: string, look?: Look) Player 1's piece, and player 2's.
---@field layer fun(layer: table, look: Look)
---@field cells fun(kind: "checkered"|"plain"|"holes")
---@field side fun(player: Player, cells: Cell[])
---@field goal fun(player: Player, cells: Cell|Cell[])
---@field mark fun(cells: Cell|Cell[], look: Look)
---@field arrow fun(from: Cell, to: Cell, look: Look)
---@field track fun(counters: table, cells: Cell[])
---@field store fun(counter: table, place: Place)
---@field stores fun(counters: integer[], first: Place, second: Place)
---@field hand fun(held: integer[]|integer, pieces: string, name?: string)
---@field boxes fun()
---@field numbered_columns fun()
---@field note fun(text: string, place: Place)
---@field prompt fun(sign: string, words: string)

---@type Looks
look = {}
