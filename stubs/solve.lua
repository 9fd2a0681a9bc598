---@meta
-- What a game file may use, for the Lua language server. docs/game-files.md is the reference.

---@alias Cell integer
---@alias Player 1|2
---@alias Result "win"|"loss"|"draw"|"score"
---@alias NamePart Cell|Cell[]|string|false

---@class Board
---@field cells Cell[]
---@field rows Cell[][] Not on a graph.
---@field columns Cell[][] Not on a graph.
---@field levels Cell[][] Not on a graph.
---@field top Cell Of a pyramid.
---@field boxes Cell[][] Of a board of edges: the four sides of each box.
local Board = {}

---@param name string
---@return Cell
function Board:cell(name) end

---@param names string As in "a1 b2".
---@return Cell[]
function Board:list(names) end

---@param cell Cell
---@return string
function Board:name(cell) end

---@param cell Cell
---@param directions? string "all", "orthogonal", "diagonal", or steps such as "n ne nne".
---@return Cell[]
function Board:neighbours(cell, directions) end

---The fewest steps to a cell, or to the nearest of a list. Nil if there is no way.
---@param from Cell
---@param to Cell|Cell[]
---@param directions? string
---@return integer?
function Board:distance(from, to, directions) end

---The straight lines that leave a cell, nearest cell first.
---@param cell Cell
---@param directions? string
---@return Cell[][]
function Board:rays(cell, directions) end

---Every straight line of so many cells.
---@param length integer
---@param directions? string
---@return Cell[][]
function Board:lines(length, directions) end

---@param cell Cell
---@param direction string
---@return Cell? cell Nothing past the edge.
function Board:step(cell, direction) end

---@param column integer
---@param row integer
---@param level? integer
---@return Cell? cell Nothing off the board.
function Board:at(column, row, level) end

---@param cell Cell
---@return integer
function Board:column(cell) end

---@param cell Cell
---@return integer
function Board:row(cell) end

---@param cell Cell
---@return integer
function Board:level(cell) end

---On a pyramid, the supports of a cell.
---@param cell Cell
---@return Cell[]
function Board:below(cell) end

---On a pyramid, the cells that rest on a cell.
---@param cell Cell
---@return Cell[]
function Board:above(cell) end

---On a board of edges, the one or two boxes that an edge borders.
---@param cell Cell
---@return Cell[][]
function Board:boxes_beside(cell) end

---Each cell holds "." or one piece. Without a list of cells, a method takes the whole board.
---@class Pieces
---@field [Cell] string
local Pieces = {}

---@param piece string
---@param cells? Cell[]
---@return fun(): Cell
function Pieces:each(piece, cells) end

---@param piece string
---@param cells? Cell[]
---@return Cell? first
function Pieces:find(piece, cells) end

---@param piece string
---@param cells? Cell[]
---@return integer
function Pieces:count(piece, cells) end

---@param piece string
---@param cells? Cell[]
---@return boolean
function Pieces:any(piece, cells) end

---@param piece string
---@param cells? Cell[]
---@return boolean
function Pieces:all(piece, cells) end

---@param piece string
---@param cells? Cell[]
function Pieces:fill(piece, cells) end

---@param piece string
---@param lines Cell[][]
---@return boolean
function Pieces:has_line(piece, lines) end

---The cells that are joined to a cell and hold the same as it does.
---@param cell Cell
---@param directions? string
---@return Cell[]
function Pieces:group(cell, directions) end

---@param piece string
---@param from Cell[]
---@param to Cell[]
---@param directions? string
---@return boolean
function Pieces:connects(piece, from, to, directions) end

---The fewest steps, each onto a cell that holds the piece. Nil if there is no way.
---@param piece string
---@param from Cell
---@param to Cell|Cell[]
---@param directions? string
---@return integer?
function Pieces:distance(piece, from, to, directions) end

---On a pyramid, whether the cell holds a piece on which nothing rests.
---@param cell Cell
---@return boolean
function Pieces:is_free(cell) end

---On a pyramid, whether the cell is empty and all its supports are there.
---@param cell Cell
---@return boolean
function Pieces:is_open(cell) end

---On a pyramid, says which piece lacks a support.
---@return string?
function Pieces:floating() end

---@class Numbers
---@field [Cell] integer
local Numbers = {}

---@param cells? Cell[]
---@return integer
function Numbers:sum(cells) end

---@param number integer
---@param cells? Cell[]
function Numbers:fill(number, cells) end

---@class Stacks
---@field top fun(self: Stacks, cell: Cell): string
---@field height fun(self: Stacks, cell: Cell): integer
---@field at fun(self: Stacks, cell: Cell, level: integer): string Level 1 is the bottom.
---@field push fun(self: Stacks, cell: Cell, piece: string)
---@field pop fun(self: Stacks, cell: Cell): string
---@field count fun(self: Stacks, piece: string): integer Covered pieces count too.
---@field has_line fun(self: Stacks, pieces: string, lines: Cell[][]): boolean By the top pieces.

---@class Walls
---@field places integer[]
---@field place fun(self: Walls, name: string): integer
---@field name fun(self: Walls, place: integer): string
---@field has fun(self: Walls, place: integer): boolean
---@field fits fun(self: Walls, place: integer): boolean
---@field put fun(self: Walls, place: integer)
---@field remove fun(self: Walls, place: integer)
---@field step fun(self: Walls, cell: Cell, direction: "n"|"e"|"s"|"w"): Cell?
---@field distance fun(self: Walls, from: Cell, to: Cell|Cell[]): integer?

---Declares the flag --NAME, and returns its value.
---@param name string
---@param default integer|string
---@param values string As in "1..8", "square|triangle" or "0..7|any".
---@param help string
---@return any
function option(name, default, values, help) end

---@param first string
---@param second? string Without it, the game is for one.
function players(first, second) end

---Both players have the same moves, so a position does not say whose turn it is.
function impartial() end

---@param board Board
---@param names string "all", or some such as "left-right half-turn".
function symmetry(board, names) end

---The hooks then always see the mover as player 1.
---@param pairs string The pieces that change sides, as in "xo Kk".
---@param turn? string The symmetry that turns the board to the other player.
function seen_from_mover(pairs, turn) end

---The parts of a move that this sign joins may be typed in any order.
---@param sign string
function any_order(sign) end

---@param columns integer
---@param rows integer
---@param keep? fun(column: integer, row: integer): boolean
---@return Board
function grid(columns, rows, keep) end

---@param columns integer
---@param rows integer
---@param keep? fun(column: integer, row: integer): boolean
---@return Board
function hex_grid(columns, rows, keep) end

---@param side integer
---@return Board
function hexagon(side) end

---The lines between the dots of a grid of boxes.
---@param columns integer
---@param rows integer
---@return Board
function edges(columns, rows) end

---@param base "square"|"triangle"
---@param size integer
---@return Board
function pyramid(base, size) end

---@param picture string Each word is a point.
---@param lines string[] Each lists the points of one line, as in "a b c".
---@return Board
function graph(picture, lines) end

---@param board Board
---@param symbols string One character for each kind of piece.
---@return Pieces
function pieces(board, symbols) end

---@param board Board
---@param least integer
---@param most integer
---@return Numbers
function numbers(board, least, most) end

---@param board Board
---@param symbols string One character for each kind of piece.
---@param height integer The most pieces on one cell.
---@return Stacks
function stacks(board, symbols, height) end

---@param board Board A grid.
---@param length 1|2
---@return Walls
function walls(board, length) end

---@param layer Pieces|Numbers
---@param rows string From the top, on lines of their own or joined by "/".
function set_up(layer, rows) end

---The second player may take over the first player's opening, by the move "swap".
---@param pairs string The pieces that change sides, as in "bw".
---@param turn? string The symmetry that takes one player's goal to the other's.
function swap_rule(pairs, turn) end

---One piece, on a cell or on none.
---@param board Board
---@param symbol string
---@return {cell: Cell|false}
function marker(board, symbol) end

---@param name string
---@param least integer
---@param most integer
---@return {value: integer}
function counter(name, least, most) end

---@param name string
---@param least integer
---@param most integer
---@param count? integer Without it, there is one for each player.
---@return integer[]
function counters(name, least, most, count) end

---Names the move that has just been made on the position, and puts the position back.
---@param ... NamePart
function move(...) end

---As move, but the same player moves next.
---@param ... NamePart
function move_again(...) end

---Puts the position back, and makes no move.
function undo() end

---Each choice of 1 to `most` items.
---@generic Item
---@param list Item[]
---@param most integer
---@return fun(): Item[]
function subsets(list, most) end
