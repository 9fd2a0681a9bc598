// A second proof of Coucou's values and distances. It must share no code with the program.
#include <iostream>
#include <stdexcept>

#include <CLI/CLI.hpp>

#include "tests/coucou/second_prover/prover.hpp"

namespace second_prover {
namespace {

struct Options {
  std::string board = "square";
  int size = 4;
  int pieces = 20;
  std::string nest = "take-back";
  std::string capture = "remove";
  std::string raise = "2";
  std::string exhausted = "pass";
  std::string opening;
  std::size_t memory_mib = 256;
  bool value_only = false;

  void declare(CLI::App& app) {
    app.add_option("--board", board)->check(CLI::IsMember({"square", "triangle"}));
    app.add_option("--size", size)->check(CLI::Range(3, 4));
    // A reserve has six bits in the table.
    app.add_option("--pieces", pieces)->check(CLI::Range(1, 63));
    app.add_option("--nest", nest)->check(CLI::IsMember({"take-back", "tempo", "off"}));
    app.add_option("--capture", capture)->check(CLI::IsMember({"remove", "off"}));
    app.add_option("--raise", raise)->check(CLI::IsMember({"0", "1", "2", "any"}));
    app.add_option("--exhausted", exhausted)->check(CLI::IsMember({"pass", "lose"}));
    app.add_option("--opening", opening, "White's first move, which the distance includes");
    app.add_option("--memory-mib", memory_mib)->check(CLI::Range(1, 1 << 18));
    app.add_flag("--value-only", value_only);
  }

  Rules rules() const {
    return {.square = board == "square",
            .take_back = nest == "take-back",
            .tempo = nest == "tempo",
            .capture = capture == "remove",
            .stuck_loses = exhausted == "lose",
            .size = size,
            .pieces = pieces,
            .climb = raise == "any" ? size : std::stoi(raise)};
  }
};

/// With White as the attacker.
Position start_of(const Game& game, const std::string& opening) {
  const int pieces = game.rules.pieces;
  if (opening.empty()) return {0, 0, 0, pieces, pieces, true};
  const auto cell = game.base_by_name.find(opening);
  if (cell == game.base_by_name.end()) throw std::invalid_argument("--opening needs a base cell");
  return end_turn({cell->second, 0, 0, pieces - 1, pieces, true});
}

int distance_of(Prover& prover, const Position& won) {
  // The winner makes the last move, which fixes the parity.
  for (int plies = won.attacking ? 1 : 0; plies < unlimited; plies += 2) {
    if (prover.wins(won, plies)) return plies;
  }
  throw std::runtime_error("the distance is too long for the table");
}

/// Prints White's result as JSON.
void prove(const Options& options) {
  const Game game(options.rules());
  Prover prover(game, options.memory_mib);
  Position start = start_of(game, options.opening);
  std::string value = "win";
  if (!prover.wins(start, unlimited)) {
    start.attacking = !start.attacking;
    value = prover.wins(start, unlimited) ? "loss" : "draw";
  }
  const std::string distance =
      value == "draw" || options.value_only
          ? "null"
          : std::to_string(distance_of(prover, start) + (options.opening.empty() ? 0 : 1));
  std::cout << R"({"value": ")" << value << R"(", "distance": )" << distance << R"(, "nodes": )"
            << prover.nodes() << "}\n";
}

}  // namespace
}  // namespace second_prover

int main(int argc, char** argv) try {
  CLI::App app("Proves who wins Coucou, apart from the main program");
  second_prover::Options options;
  options.declare(app);
  CLI11_PARSE(app, argc, argv);
  second_prover::prove(options);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
