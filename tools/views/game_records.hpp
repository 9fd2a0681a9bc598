#pragma once

#include "solver/analysis/playtests/games.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

/// The file of `playtest --records`, which is written game by game.
class GameRecords {
 public:
  /// Throws InputError unless the path ends in .csv or .json, and can be written.
  GameRecords(const std::string& path, const PlayedGame& game, const State& root,
              std::array<std::string, 2> players);

  void add(const Played& played);
  void finish();

 private:
  bool is_json_;
  Output output_;
  PlayedGame game_;
  State root_;
  std::array<std::string, 2> players_;
  std::uint64_t games_ = 0;
};

}  // namespace solve::tools
