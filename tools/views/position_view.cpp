#include "tools/views/position_view.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

std::string plies(const Json& number) {
  return counted(number.get<std::uint64_t>(), "ply", "plies");
}

std::string some_of(const Json& moves) {
  constexpr std::size_t most = 8;
  auto names = moves.get<std::vector<std::string>>();
  if (names.size() > most) {
    names[most - 1] = fmt::format("{} others", names.size() - most + 1);
    names.resize(most);
  }
  return listed(names);
}

std::string opening_text(const Json& result, bool at_start) {
  if (!result.contains("best") || result["best"].empty()) return "";
  const std::string best = some_of(result["best"]);
  const char* verb = at_start ? "Open with" : "Play";
  if (result["value"] == "loss")
    return wrapped("Every move loses. To resist longest: " + best + '.');
  if (result["value"] == "draw") return wrapped(fmt::format("{} {} to hold the draw.", verb, best));
  const std::size_t slower = result["winning"].size() - result["best"].size();
  return wrapped(fmt::format(
      "{} {}. {}", verb, best,
      slower == 0 ? "No other move wins."
                  : counted(slower, "other move wins", "other moves win") + " more slowly."));
}

std::string moves_text(const Json& result) {
  if (!result.contains("moves") || result["moves"].empty()) return "";
  std::vector<Row> rows = {{"move", "for its player", "leads to"}};
  for (const Json& move : result["moves"]) {
    rows.push_back({scalar_text(move["move"]), verdict_text(move), scalar_text(move["position"])});
  }
  return '\n' + text_table(rows);
}

std::string line_text(const Json& result) {
  if (!result.contains("line") || result["line"].empty()) return "";
  const auto moves = result["line"].get<std::vector<std::string>>();
  const bool cut = !result["distance"].is_null() && result["distance"] != moves.size();
  return "\nBest play:\n" +
         wrapped(fmt::format("{}{}", fmt::join(moves, " "), cut ? " (then out of time)" : ""), 2);
}

std::string counts_text(const Json& result) {
  if (!result.contains("counts")) return "";
  const Json& counts = result["counts"];
  return '\n' + wrapped(fmt::format(
                    "Of all {} {}positions{}, the player to move wins {}, loses {} and draws {}.",
                    scalar_text(counts["positions"]), result["scope"] == "all" ? "" : "reachable ",
                    counts.contains("classes") && counts["classes"] != counts["positions"]
                        ? fmt::format(" ({} up to symmetry)", scalar_text(counts["classes"]))
                        : "",
                    scalar_text(counts["win"]), scalar_text(counts["loss"]),
                    counts["draw"] == 0 ? "none" : scalar_text(counts["draw"])));
}

/// The player to move and the other one, each as the subject of a sentence.
std::array<std::string, 2> players_in_words(const Study& study) {
  const auto [mover, other] = side_names(study.game(), study.root());
  if (study.starts_at_the_start()) {
    const auto aside = [](const std::string& name) {
      return name.empty() ? "" : " (" + name + ')';
    };
    return {"The first player" + aside(mover), "The second player" + aside(other)};
  }
  return {mover.empty() ? "The player to move" : mover + ", to move,",
          other.empty() ? "The other player" : other};
}

std::string advice_text(const Json& result) {
  if (result["complete"] == true || result["engine"] != "search") return "";
  return wrapped(
      "The search stopped before it had proved everything. Next, try a longer --time or a greater "
      "--depth, --value-only, smaller rules (see --help), or `playtest` for estimates.");
}

}  // namespace

std::string verdict_sentence(const Study& study, const Json& result) {
  const auto [mover, other] = players_in_words(study);
  const Json& distance = result["distance"];
  if (result["value"] == "draw") return "With best play on both sides, the game is a draw.";
  if (result["value"] == "unknown") {
    const std::string bound = result.contains("at_least")  ? " " + mover + " can at least draw."
                              : result.contains("at_most") ? " " + mover + " cannot force a win."
                                                           : "";
    return fmt::format("Who wins is unknown. Neither side can force a win within {}.{}",
                       plies(result["no_result_within"]), bound);
  }
  const std::string& winner = result["value"] == "win" ? mover : other;
  if (distance == 0) return "The game is over. " + winner + " has won.";
  return winner + (distance.is_null() ? " wins." : " wins, in " + plies(distance) + '.');
}

std::string position_text(const Study& study, const Json& result) {
  const bool at_start = study.starts_at_the_start();
  const std::string drawing = indented(study.game().draw(study.root()));
  return fmt::format("{}  {}\n\n{}{}", emphasised(study.game().info().title),
                     scalar_text(result["position"]), drawing, drawing.empty() ? "" : "\n") +
         emphasised(wrapped(verdict_sentence(study, result))) + opening_text(result, at_start) +
         advice_text(result) + moves_text(result) + line_text(result) + counts_text(result);
}

std::string proof_text(const Json& result) {
  return fmt::format("\nEngine: {}. A ply is one player's move.\n{}",
                     result["engine"] == "search" ? "search" : "retrograde analysis",
                     rules_text(result));
}

}  // namespace solve::tools
