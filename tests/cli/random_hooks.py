"""Seeded game files whose hooks use much of Lua and of the library, to no purpose.

Every value that a hook computes is mixed into a counter, so a wrong one changes a successor.
Expressions are built by type, which keeps mistakes rare. Some files are given one on purpose.
"""

import random

BOARDS = ["grid(3, 3)", "grid(7, 6)", "grid(9, 7)", "hex_grid(5, 4)", "hexagon(3)",
          "grid(5, 5, function(c, r) return c ~= 3 or r ~= 3 end)", "pyramid('square', 3)"]
TOP = """players("A", "B")
local board = {board}
local spacer = counters("spacer", 0, 7, {spacer})
local layers = {{pieces(board, "{pieces}"), pieces(board, "ox")}}
local p = layers[1]
local mark = marker(board, "M")
local sum, seed = counter("sum", 0, 9972), counters("seed", -5, 20)
local N, stone = #board.cells, {{"x", "o"}}
local ways = {{"n", "e", "s", "w", "orthogonal", "all", "n e"}}
local odd = {{[0] = 4, [-3] = 1, [2.5] = 7, [300] = 8, [600] = 2, a = 1, [true] = 3, 5, 6}}
local mixed = {{1, "two", 3.5, false, {{1}}, stone, true}}
local backwards = {{}}
for cell = N, 1, -2 do backwards[#backwards + 1] = cell end
p[1], p[N], mark.cell = "x", "o", 2
local function digest(v)
  if type(v) == "number" then return v == math.huge and 9 or math.floor(v * 16) % 9973 end
  if type(v) == "string" then return #v + (v:byte(-1) or 0) end
  if type(v) == "table" then return v[1] and 3 + digest(v[1]) or 3 end
  return v == nil and 0 or v and 1 or 2
end
local function mix(h, ...)
  for i = 1, select("#", ...) do h = (h * 31 + digest((select(i, ...)))) % 9973 end
  return h
end
local function some(n, ...)
  if n % 3 == 0 then return end
  if n % 3 == 1 then return n end
  return n, ...
end
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
local function adder(a) return function(b) a = a + b; return a end end
local operations = {{math.max, math.min, function(a, b) return a - b end}}
"""
FORMS = {
    "int": ["{small}", "{small}", "me", "seed[me]", "sum.value", "spacer[1]", "({int} + {int})",
            "({int} - {int})", "({int} * {int} % 1000)", "({int} % 7)", "({int} % -4)", "(-{int})",
            "#{list}", "#{text}", "math.floor({number})", "math.ceil({number})", "math.abs({int})",
            "math.max({int}, {int}, {int})", "math.min({int}, {int})", "fib({int} % 6)",
            "{layer}:count({piece})", "{layer}:count({piece}, {cells})", "board:row({cell})",
            "board:column({cell})", "({truth} and {int} or {int})", "(odd[{int}] or 0)",
            "operations[{int} % 3 + 1]({int}, {int})", "select('#', some({int}, 1, nil))",
            "(({list})[{int} % 4] or 1)", "2 ^ ({int} % 9)", "(tonumber({text}) and 1 or 0)",
            "math.fmod({int}, 5)", "adder({int})({int})", "(('' .. {int} % 9) + 1)", "{cell}"],
    "number": ["{int}", "({int} / 4)", "({int} / 3)", "({number} * 0.5)", "({number} + {int})",
               "({number} % 1.5)", "math.min({number}, math.huge)", "math.sqrt({int} % 50)",
               "math.abs({number})", "(odd[{number}] or 0.25)"],
    "truth": ["({int} < {int})", "({number} >= {number})", "({int} == {number})", "(not {any})",
              "({text} < {text})", "({text} <= {text})", "({any} ~= {any})", "(me == 1)",
              "({truth} and {truth})", "({truth} or {truth})", "{layer}:any({piece}, {cells})",
              "{layer}:all({piece}, {cells})", "{layer}:has_line({piece}, board:lines(2))",
              "p:has_line({piece}, board:lines({int} % 3 + 1, {way}))",
              "{layer}:connects({piece}, board.rows[1], board.rows[3])",
              "p:connects({piece}, {cells}, {cells}, {way})", "({piece} == {piece})"],
    "cell": ["({int} % N + 1)", "(mark.cell or 1)", "({layer}:find({piece}, {cells}) or N)",
             "(board:step({cell}, ways[{int} % 4 + 1]) or 1)", "(board:at({int} % 9, 2) or 1)"],
    "cells": ["board.cells", "backwards", "board.rows[me]", "board:neighbours({cell}, {way})",
              "{{{cell}, {cell}, {cell}}}", "p:group({cell})", "(board:rays({cell})[2] or {{}})"],
    "way": ["'all'", "ways[{int} % 7 + 1]", "(({truth} and 'n' or 's') .. 'e')"],
    "layer": ["p", "layers[2]", "layers[me]", "layers[{int} % 2 + 1]"],
    "piece": ["'.'", "'x'", "stone[me]", "stone[you]", "layers[2][{cell}]"],
    "text": ["'ab'", "'7'", "{piece}", "tostring({int} % 200)", "({text} .. {int} % 9)",
             "({text}):upper()", "({text}):sub(2, {int} % 4)", "board:name({cell})", "type({any})",
             "string.format('%d:%s', {int} % 5, {text})", "table.concat({{{int} % 3, 'q'}}, '-')"],
    "list": ["{{}}", "{{{int}, {int}}}", "{{{int}, some({int}, {int})}}", "{{unpack({cells})}}"],
    "any": ["{int}", "{number}", "{truth}", "{text}", "nil", "mixed[{int} % 8]", "{list}",
            "(some({int}))", "board:step({cell}, 'n')", "(mark.cell or false)", "({any} or {any})"],
}
LEAVES = {"int": "{small}", "number": "1.5", "truth": "true", "cell": "1", "cells": "board.cells",
          "way": "'n'", "layer": "p", "piece": "'o'", "text": "'c'", "list": "{{3}}", "any": "0"}
# A word of `declares` is in scope in the statement's block, or after it if it has none.
STATEMENTS = [
    ("h = mix(h, {any})", ""), ("h = mix(h, {any}, some({int}, {any}, {any}))", ""),
    ("h = mix(h, {truth}, {number}, {text})", ""),
    ("h = mix(h, ({text}):find({text}, 1, true))", ""),
    ("local {a} = {int}", "int"), ("local {a} = {number}", "number"), ("local {a} = {any}", "any"),
    ("local {a}, {b} = {list}, {cell}", "list cell"),
    ("local {a}, {b} = some({int}, {any})", "any any"),
    ("do {own_int} = {int} % 500 end", ""), ("do {own_any} = {any} end", ""),
    ("if {truth} then {block} elseif {any} then {block} else {block} end", ""),
    ("for {a} = {int} % 3, {number} % 4 do {block} end", "int"),
    ("for {a} = 2, {int} % 3, -1 do {block} if {truth} then break end end", "int"),
    ("do local {a} = 0; while {a} < 2 and {truth} do {a} = {a} + 1; {block} end end", ""),
    ("do local {a} = 2; repeat local {b} = {a}; {a} = {a} - 1; {block} until {b} < 2 end", ""),
    ("for {a} = 1, 2 do if {truth} then goto {b} end do {block} end ::{b}:: end", ""),
    ("for {a}, {b} in ipairs({{{int}, {int}}}) do {block} end", "int int"),
    ("for {a} in {layer}:each({piece}, board:neighbours({cell}, 'n e')) do {block} end", "cell"),
    ("for {a} in {layer}:each({piece}, {cells}) do h = mix(h, {a}); p[{cell}] = {piece} end", ""),
    ("for {a}, {b} in pairs(odd) do h = mix(h, {a}, {b}) end", ""),
    ("do local {a} = {{z = 1, [{number}] = {any}}}; {a}[{text}] = {any}; {a}[{int}] = {any}; "
     "{a}.z = nil; for k, v in pairs({a}) do h = mix(h, k, v) end end", ""),
    ("for {a} in subsets({{{int}, 2, {int}}}, {int} % 3 + 1) do h = mix(h, unpack({a})) end", ""),
    ("table.insert({own_list}, {int})", ""), ("table.insert({own_list}, 1, {int})", ""),
    ("h = mix(h, table.remove({own_list}))", ""), ("h = mix(h, table.remove({own_list}, 1))", ""),
    ("table.sort({own_list}, function(a, b) return a % 5 > b % 5 + {int} % 2 end)", ""),
    ("for _, {a} in ipairs({own_list}) do h = mix(h, {a}) end", ""),
    ("do local function {a}(n) h = mix(h, n); if n > 0 then {block} {a}(n - 1) end end "
     "{a}(1) end", ""),
    ("do local {a} = {{}}; for i = 1, 2 do local k = i; {a}[i] = function() k = k + {int} % 9; "
     "return k end end h = mix(h, {a}[1](), {a}[2](), {a}[1]()) end", ""),
    ("do {layer}[{cell}] = {piece} end", ""), ("do {layer}:fill({piece}, {cells}) end", ""),
    ("mark.cell = {truth} and {cell}", ""), ("seed[you] = {int} % 26 - 5", ""), ("undo()", ""),
    ("sum.value, made = h, made + 1; "
     "move('m' .. made, {truth} and '-', {cell}, {{{cell}, 1}})", ""),
]
MISTAKES = ["p[{int}] = 'x'", "p[1] = {text}", "h = mix(h, {any} + 1)", "seed[me] = {number}",
            "h = mix(h, #({any}))", "h = mix(h, {any} < 1)", "stone[{int}] = 1", "({any})[1] = 1",
            "h = mix(h, board:row({any}))", "h = mix(h, p:count({any}, {any}))", "({any})()",
            "h = mix(h, {any} .. '')", "table.insert({own_list}, {int}, 1)", "mark.cell = {any}",
            "for _ in ipairs({any}) do end", "for _ = 1, {any} do end", "assert({any})"]


class Writer:
    """Fills in the braces of a form."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scope = [("int", "first"), ("list", "items"), ("any", "thing")]
        self.names, self.depth, self.nesting = 0, 0, 0
        self.own = {}

    def __getitem__(self, key):
        if key == "small":
            return self.random.choice(["0", "1", "2", "3", "(-2)", "17", "300"])
        if key in ("a", "b"):
            return self.own[key]
        if key == "block":
            return self.block(2)
        names = [name for kind, name in self.scope if kind == key.removeprefix("own_")]
        if key.startswith("own_") or (names and self.random.random() < 0.3):
            return self.random.choice(names)
        if self.depth >= 3:
            return LEAVES[key].format_map(self)
        self.depth += 1
        text = self.random.choice(FORMS[key]).format_map(self)
        self.depth -= 1
        return f"({text})" if key in ("list", "any") or "^" in text else text

    def statement(self):
        form, declares = self.random.choice(
            [one for one in STATEMENTS if self.nesting < 2 or "{block}" not in one[0]])
        self.names += 1
        own = {"a": f"a{self.names}", "b": f"b{self.names}"}
        declared = list(zip(declares.split(), own.values()))
        outer, parts = list(self.scope), []
        for index, part in enumerate(form.split("{block}")):
            if index > 0:
                self.scope = outer + declared
                parts.append(self.block(2))
            self.own, self.scope = own, list(outer)
            parts.append(part.format_map(self))
        self.scope = outer + ([] if "{block}" in form else declared)
        return "".join(parts) + ";"

    def block(self, length):
        self.nesting += 1
        text = "\n".join(self.statement() for _ in range(length))
        self.nesting -= 1
        return f"\n{text}\n"


def random_hooks(seed):
    writer = Writer(seed)
    choose = writer.random.choice
    top = TOP.format(board=choose(BOARDS), spacer=choose([1, 3, 10]),
                     pieces=choose(["xo", "oxab", "abcdefxo"]))
    body = writer.block(7)
    mistake = ""
    if seed % 4 == 0:
        mistake = ("if h % 5 == 0 then " + choose(MISTAKES) + " end").format_map(writer)
    return f"""{top}
function moves(me, you)
local h, made, first, items, thing = sum.value, 0, seed[you], {{seed[me]}}, nil
{body}{mistake}
sum.value = mix(h, first, thing, #items)
move("last")
sum.value, p[h % N + 1] = (h + 1) % 9973, stone[me]
move_again("again")
end
"""
