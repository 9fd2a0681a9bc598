#include "solver/model/moves.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/views/perft_view.hpp"

namespace solve::tools {
namespace {

constexpr int default_depth = 4;
constexpr int deepest = 200;

Exit count(Request& request) {
  const auto depth = request.arguments().integer("depth", 1, deepest).value_or(default_depth);
  // Its --depth is no search's.
  Arguments others = request.arguments();
  others.remove("depth");
  const Study study(request.game(), request.rules(), others, request.budget());
  PerftResult result{study.game(), study.root(), {}};
  try {
    // Depth by depth, so that a stop leaves exact counts. The last depth takes most of the time.
    std::vector<std::uint64_t>& counts = result.sequences;
    while (std::ssize(counts) < depth && (counts.empty() || counts.back() > 0)) {
      counts =
          perft(study.game(), study.root(), static_cast<int>(counts.size()) + 1, study.budget());
    }
    counts.resize(depth);
  } catch (const Stopped&) {
    if (result.sequences.empty()) throw;
    result.complete = false;
  }
  request.answer(perft_json(result), [&] { return perft_text(result); },
                 {{".csv", [&] { return perft_csv(result); }}});
  if (!result.complete) throw stopped_after("depth " + std::to_string(result.sequences.size()));
  return Exit::answered;
}

}  // namespace

Action perft_action() {
  return {.name = "perft",
          .summary = "count move sequences, to compare with another program",
          .order = 80,
          .examples = {"solve GAME perft --depth 4"},
          .flags = position_flags() +
                   Flags{load_flag(),
                         {"depth", "N", with_default("the longest sequences", default_depth)}},
          .applies = is_two_player,
          .run = count,
          .formats = {".csv"}};
}

}  // namespace solve::tools
