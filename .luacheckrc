std = "luajit"
max_line_length = 120

-- What a game file starts with. stubs/solve.lua describes each name.
stds.game = {
  globals = {"moves", "result", "stuck", "score", "illegal", "lead", "history"},
  read_globals = {
    "option", "players", "impartial", "symmetry", "seen_from_mover", "any_order",
    "grid", "hex_grid", "hexagon", "edges", "pyramid", "graph",
    "pieces", "numbers", "marker", "counter", "counters", "stacks", "walls", "set_up", "shuffle", "swap_rule", "look",
    "move", "move_again", "undo", "subsets",
    "throw", "draw", "dice", "weighted", "play_for",
  },
}
-- These are wrong on purpose, or came as designers wrote them.
exclude_files = {"tests/cases"}
files["**/*.lua"] = {std = "luajit+game"}
files["games/script/library"] = {std = "luajit"}
files["games/script/translator"] = {std = "luajit"}
-- These show a function's parameters, whether or not they use them.
files["stubs"] = {allow_defined_top = true, unused_args = false, ignore = {"121", "131", "241"}}
files["tools/games/script/starter.lua"] = {unused_args = false}
