#include "tools/cli/request.hpp"
#include "tools/results/playtest_result.hpp"
#include "tools/views/json.hpp"

namespace solve::tools {
namespace {

Exit play_matches(Request& request) {
  Study study(request);
  request.answer(playtest_result(study, request.arguments()), playtest_text);
  return Exit::answered;
}

}  // namespace

Action playtest_action() {
  return {.name = "playtest",
          .summary = "seeded matches between players of stated strength, as estimates",
          .rank = 40,
          .examples = {"solve GAME playtest --games 2000 --seed 1",
                       "solve GAME playtest --players mcts:200,search:2 --games 100"},
          .flags = playtest_flags() + position_flags() + table_flags(),
          .applies = is_two_player,
          .run = play_matches};
}

}  // namespace solve::tools
