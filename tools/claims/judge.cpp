#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "solver/analysis/balance/balance.hpp"
#include "tools/claims/figures.hpp"
#include "tools/claims/judgement.hpp"

namespace solve::tools {
namespace {

using Status = Figure::Status;

/// Measures keep 13 digits, so two figures that differ in the last one may be the same.
constexpr double rounding = 1e-12;

/// The relation holds if it is true of all numbers in the two ranges, and fails if of none.
Ruling compare(const Figure& own, Relation relation, const Figure& other, double tolerance) {
  if (own.status == Status::absent || other.status == Status::absent) return Ruling::fails;
  if (own.status == Status::unknown || other.status == Status::unknown) return Ruling::unsettled;
  const double noise = rounding * std::max(std::abs(own.low), std::abs(other.low));
  const double slack = tolerance + noise;
  const double least = own.low - other.high;
  const double most = own.high - other.low;
  const bool surely_equal = least >= -slack && most <= slack;
  const bool surely_apart = least > slack || most < -slack;
  const auto ruling = [&](bool always, bool never) {
    const bool both_exist = own.status == Status::bounded && other.status == Status::bounded;
    return never ? Ruling::fails : always && both_exist ? Ruling::holds : Ruling::unsettled;
  };
  switch (relation) {
    case Relation::equals:
      return ruling(surely_equal, surely_apart);
    case Relation::differs_from:
      return ruling(surely_apart, surely_equal);
    case Relation::at_least:
      return ruling(least >= -slack, most < -slack);
    case Relation::at_most:
      return ruling(most <= slack, least > slack);
    case Relation::above:
      return ruling(least > noise - tolerance, most <= noise - tolerance);
    case Relation::below:
      return ruling(most < tolerance - noise, least >= tolerance - noise);
  }
  return Ruling::unsettled;
}

std::string differences(const ClaimTarget& own, const ClaimTarget& other) {
  std::vector<std::string> parts;
  for (const std::string& name : own.rules.names()) {
    if (own.rules.text(name) != other.rules.text(name))
      parts.push_back(name + '=' + other.rules.text(name));
  }
  if (other.move != own.move) parts.push_back("the move " + other.move.value_or(""));
  return parts.empty() ? "in the other case" : fmt::format("with {}", fmt::join(parts, " "));
}

std::string statement_of(const Assertion& assertion, const ClaimTarget& target) {
  const Quantity& quantity = assertion.quantity;
  std::string relation = relation_names()[static_cast<int>(assertion.relation)];
  std::ranges::replace(relation, '_', ' ');
  std::string other;
  if (const double* figure = std::get_if<double>(&assertion.other)) {
    const bool is_value = quantity.kind == Quantity::Kind::value ||
                          (quantity.kind == Quantity::Kind::measure &&
                           measure_named(quantity.name).unit == Measure::Unit::value);
    other = is_value ? std::string(name_of(static_cast<Value>(std::lround(*figure))))
                     : fmt::format("{:g}", *figure);
    if (quantity.kind == Quantity::Kind::balance)
      other = name_of(static_cast<Favour>(std::lround(*figure)));
  } else {
    other = "that " + differences(target, std::get<ClaimTarget>(assertion.other));
  }
  return fmt::format("{}{}{} {}{} {}", quantity.name,
                     quantity.slip ? fmt::format("({})", *quantity.slip) : "",
                     target.move ? " of " + *target.move : "",
                     assertion.relation > Relation::differs_from ? "is " : "", relation, other);
}

Judgement judge(const Claim& claim, Figures& figures) {
  Judgement judged{.id = claim.id, .note = claim.note, .cases = claim.cases.size()};
  std::vector<std::string> statements;
  for (const Assertion& assertion : claim.cases.front().assertions) {
    statements.push_back(statement_of(assertion, claim.cases.front().target));
    if (assertion.quantity.kind == Quantity::Kind::estimate ||
        assertion.quantity.kind == Quantity::Kind::balance)
      judged.estimated = true;
  }
  judged.statement = fmt::to_string(fmt::join(statements, ", and "));
  for (const Case& own : claim.cases) {
    for (const Assertion& assertion : own.assertions) {
      if (judged.ruling == Ruling::fails) break;
      const Figure figure = figures.of(assertion.quantity, own.target);
      const double* number = std::get_if<double>(&assertion.other);
      const Figure other = number != nullptr ? Figure{Status::bounded, *number, *number}
                                             : figures.of(assertion.quantity,
                                                          std::get<ClaimTarget>(assertion.other));
      const Ruling ruling = compare(figure, assertion.relation, other, claim.tolerance);
      if (ruling >= judged.ruling && !judged.assertion.empty()) continue;
      judged.ruling = ruling;
      judged.assertion = statement_of(assertion, own.target);
      judged.variant = variant_text(own.variant);
      judged.evidence = figure.evidence;
      judged.compared_with = number == nullptr ? std::optional(other.evidence) : std::nullopt;
    }
  }
  return judged;
}

}  // namespace

std::vector<Judgement> judge_claims(const std::vector<Claim>& claims,
                                    const std::function<Budget()>& fresh_budget) {
  Figures figures(fresh_budget);
  std::vector<Judgement> judged;
  judged.reserve(claims.size());
  for (const Claim& claim : claims) judged.push_back(judge(claim, figures));
  return judged;
}

std::size_t count_of(const std::vector<Judgement>& judgements, Ruling ruling) {
  return std::ranges::count(judgements, ruling, &Judgement::ruling);
}

}  // namespace solve::tools
