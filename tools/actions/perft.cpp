#include <cstdint>
#include <vector>

#include "solver/model/any_game.hpp"
#include "solver/model/moves.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

constexpr int default_depth = 4;
constexpr int deepest = 200;

struct PerftResult {
  const AnyGame& game;
  State position;
  /// `sequences[n]` counts the move sequences of n + 1 plies.
  std::vector<std::uint64_t> sequences;
  /// False if the count was stopped before the depth that was asked for.
  bool complete = true;
  /// With --divide: each first move, and how many of the longest sequences start with it.
  std::optional<std::vector<std::pair<std::string, std::uint64_t>>> by_first_move{};
};

Json perft_json(const PerftResult& result) {
  Json json = new_result(result.game.info(), result.game.rules());
  put_engine(json, "enumeration", result.complete);
  json["position"] = result.game.format(result.position);
  for (const std::uint64_t count : result.sequences) json["perft"].push_back(count_json(count));
  if (!result.by_first_move) return json;
  json["divide"] = Json::array();
  for (const auto& [move, count] : *result.by_first_move) {
    json["divide"].push_back({{"move", move}, {"sequences", count_json(count)}});
  }
  return json;
}

std::string perft_text(const PerftResult& result) {
  std::vector<Row> rows = {{"plies", "move sequences"}};
  for (const std::uint64_t count : result.sequences) {
    rows.push_back({std::to_string(rows.size()), grouped(count)});
  }
  std::string text = text_table(rows, 0);
  if (result.by_first_move) {
    rows = {{"first move", "sequences of " + counted(result.sequences.size(), "ply", "plies")}};
    for (const auto& [move, count] : *result.by_first_move) rows.push_back({move, grouped(count)});
    text += '\n' + text_table(rows, 0);
  }
  return text + rules_text(result.game.rules());
}

std::string perft_csv(const PerftResult& result) {
  if (result.by_first_move) {
    std::string csv = csv_row({"move", "plies", "sequences", "position", "rules"});
    for (const auto& [move, count] : *result.by_first_move) {
      csv += csv_row({move, static_cast<int>(result.sequences.size()), count,
                      result.game.format(result.position), rules_cell(result.game)});
    }
    return csv;
  }
  std::string csv = csv_row({"plies", "sequences", "position", "rules"});
  int plies = 0;
  for (const std::uint64_t count : result.sequences) {
    csv += csv_row({++plies, count, result.game.format(result.position), rules_cell(result.game)});
  }
  return csv;
}

/// Counts each first move's sequences apart, and adds them up.
PerftResult divided(const Study& study, int depth) {
  PerftResult result{study.game(), study.root(), std::vector<std::uint64_t>(depth)};
  result.by_first_move.emplace();
  for (const NamedMove& move : named_moves(study.game(), study.root())) {
    std::vector<std::uint64_t> counts = {1};
    if (depth > 1) {
      std::ranges::copy(perft(study.game(), move.next, depth - 1, study.budget()),
                        std::back_inserter(counts));
    }
    std::ranges::transform(result.sequences, counts, result.sequences.begin(), std::plus());
    result.by_first_move->emplace_back(move.name, counts.back());
  }
  return result;
}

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
      const int plies = static_cast<int>(counts.size()) + 1;
      if (request.arguments().has("divide")) {
        PerftResult deeper = divided(study, plies);
        counts = std::move(deeper.sequences);
        result.by_first_move = std::move(deeper.by_first_move);
      } else {
        counts = perft(study.game(), study.root(), plies, study.budget());
      }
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
                         {"depth", "N", with_default("the longest sequences", default_depth)},
                         {.name = "divide",
                          .value = "",
                          .help = "also count them by their first move",
                          .yields = true}},
          .applies = is_two_player,
          .run = count,
          .formats = {".csv"}};
}

}  // namespace solve::tools
