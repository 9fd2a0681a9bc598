// What Fourmi's authors say of their game, each claim with a computed ruling and its evidence.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/claims/judgement.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

struct ThumbScore {
  std::string id;
  std::string advice;
  /// The share of the winner's choices in which the advice keeps the win.
  double keeps_the_win;
};

/// All that the claims need of one board.
struct BoardFacts {
  std::string board;
  /// Why the facts could not be had. The rest is then empty.
  std::optional<std::string> obstacle{};
  std::shared_ptr<const AnyGame> game{};
  Verdict start{};
  Measurements measures{};
  std::optional<SecondOption> second_option{};
  std::vector<ThumbScore> thumbs{};

  const Amount& amount(std::string_view measure) const;
  std::uint64_t count(std::string_view measure) const;
  double share(std::string_view measure) const;
  /// Null if the winner never has a choice.
  const ThumbScore* best_thumb() const;
  const ThumbScore& thumb(const std::string& id) const;
};

struct FourmiClaim {
  enum class Kind : std::uint8_t { strict, per_decision, per_game, strategies_differ, for_experts };

  Kind kind;
  Ruling ruling = Ruling::unsettled;
  /// Why it is unsettled.
  std::string reason{};
  /// False if a board that it needs could not be solved.
  bool has_evidence = false;
};

struct FourmiClaims {
  double slip;
  BoardFacts triangle;
  BoardFacts square;
  /// By kind.
  std::vector<FourmiClaim> claims{};

  bool complete() const { return !triangle.obstacle && !square.obstacle; }
};

/// Both boards are judged, under the study's other options. Its table serves for its own board.
FourmiClaims fourmi_claims(const Study& study, double slip);

Action fourmi_claims_action();
/// Ends the summary of the triangle with the ruling on "no error is allowed".
Extension fourmi_summary_extension();

/// Sets `claims`, with two or three sentences on "no error is allowed".
void add_claims(Addendum& addendum, const FourmiClaims& claims);

Json fourmi_claims_result(const AnyGame& game, const FourmiClaims& claims);
std::string fourmi_claims_text(const AnyGame& game, const FourmiClaims& claims);

}  // namespace solve::tools
