#include "chomp.hpp"

#include <tools/program.hpp>
#include <tools/register_game.hpp>

int main(int argc, char** argv) {
  return solve::tools::run_program(argc, argv, {solve::tools::game_entry<Chomp>()});
}
