// The result of checking a claim.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/analysis/measures/measures.hpp"
#include "solver/analysis/playtests/estimate.hpp"
#include "solver/rules.hpp"
#include "tools/claims/claim.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

struct GameEntry;

/// Worst first: a claim is as good as its worst case.
enum class Ruling : std::uint8_t { fails, unsettled, holds };

constexpr std::string_view name_of(Ruling ruling) {
  return ruling == Ruling::holds ? "holds" : ruling == Ruling::fails ? "fails" : "unsettled";
}

/// Where a quantity was taken, and what was found: a verdict, an amount, an estimate or an
/// obstacle.
struct Evidence {
  std::string game{};
  Rules rules{};
  std::optional<std::string> position{};
  std::optional<std::string> move{};
  std::optional<Verdict> verdict{};
  std::vector<std::string> line{};
  std::optional<Amount> amount{};
  std::optional<Estimate> estimate{};
  /// On the odds of a game with chance: the low and the high one.
  std::optional<std::pair<double, double>> bounds{};
  /// A verdict on balance. The estimate is then the advantage behind it.
  std::string balance{};
  std::string obstacle{};
  /// Set with the line.
  const GameEntry* entry = nullptr;
};

struct Judgement {
  std::string id;
  std::string note;
  std::string statement{};
  Ruling ruling = Ruling::holds;
  /// It rests on a playtest, and not on a proof.
  bool estimated = false;
  std::size_t cases = 0;
  /// The first of the worst assertions, with its case and its evidence.
  std::string assertion{};
  std::string variant{};
  Evidence evidence{};
  std::optional<Evidence> compared_with{};
};

/// `fresh_budget` is called for each solve. After an interrupt, the claims that are left are
/// unsettled.
std::vector<Judgement> judge_claims(const std::vector<Claim>& claims,
                                    const std::function<Budget()>& fresh_budget);

std::size_t count_of(const std::vector<Judgement>& judgements, Ruling ruling);

Json judgements_json(const std::vector<Judgement>& judgements);
std::string judgements_text(const std::vector<Judgement>& judgements);
std::string judgements_csv(const std::vector<Judgement>& judgements);

}  // namespace solve::tools
