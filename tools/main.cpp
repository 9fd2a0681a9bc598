#include "tools/program.hpp"

int main(int argc, char** argv) {
  return solve::tools::run_program(argc, argv, solve::tools::built_in_games());
}
