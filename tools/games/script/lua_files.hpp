// How games in Lua files join the program.
#pragma once

namespace solve::tools {

struct Action;

/// From here on, a game whose name ends in .lua is a file, and there is a command `new`.
void offer_lua_files();

Action new_action();

}  // namespace solve::tools
