#include "tools/games/script/lua_files.hpp"
#include "tools/program.hpp"

int main(int argc, char** argv) {
  solve::tools::offer_lua_files();
  return solve::tools::run_program(argc, argv, solve::tools::built_in_games());
}
