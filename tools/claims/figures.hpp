#pragma once

#include <map>
#include <memory>

#include "tools/claims/claim.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

/// All that is known of a quantity: it lies from `low` to `high`.
struct Figure {
  enum class Status {
    bounded,
    /// The quantity may not exist, like the distance of an unproved game that might be a draw.
    bounded_if_it_exists,
    /// The quantity does not exist, so every claim about it fails.
    absent,
    /// It could not be worked out.
    unknown
  };

  Status status = Status::unknown;
  double low = 0;
  double high = 0;
  Evidence evidence{};

  void set(Status known, double least, double most) {
    status = known;
    low = least;
    high = most;
  }
};

/// Works out quantities. It keeps the latest solve, which the next claim often needs again.
class Figures {
 public:
  explicit Figures(std::function<Budget()> fresh_budget) : fresh_budget_(std::move(fresh_budget)) {}

  Figure of(const Quantity& quantity, const ClaimTarget& target);

 private:
  const Study& study_for(const ClaimTarget& target);
  void prove(const Quantity& quantity, const ClaimTarget& target, Figure& figure);
  void measure(const Quantity& quantity, const ClaimTarget& target, Figure& figure);
  void bound_odds(const Quantity& quantity, const ClaimTarget& target, Figure& figure);
  void estimate(const Quantity& quantity, const ClaimTarget& target, Figure& figure);
  void balance(const ClaimTarget& target, Figure& figure);

  std::function<Budget()> fresh_budget_;
  std::map<std::string, Figure> known_;
  std::map<std::string, NamedEstimates> playtests_;
  std::string study_name_;
  std::unique_ptr<Study> study_;
};

}  // namespace solve::tools
