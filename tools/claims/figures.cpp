#include "tools/claims/figures.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "tools/results/playtest_result.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

using Kind = Quantity::Kind;
using Status = Figure::Status;

std::string name_of(const Situation& situation, const Flags& flags) {
  std::string name = situation.game->info.name + ' ' + situation.rules.as_flags();
  for (const Flag& flag : flags) {
    name += fmt::format("\n{}={}", flag.name, fmt::join(situation.arguments.texts(flag.name), ","));
  }
  return name;
}

std::string full_name_of(const Situation& situation) {
  return name_of(situation,
                 engine_flags() + position_flags() + playtester_of(*situation.game).flags);
}

double rank_of(const Json& value) { return value == "win" ? 2 : value == "draw" ? 1 : 0; }

void set_exactly(Figure& figure, double number) {
  figure.status = Status::bounded;
  figure.low = figure.high = number;
}

}  // namespace

Figure Figures::of(const Quantity& quantity, const Situation& situation) {
  const std::string name =
      fmt::format("{}\n{} {} {} {}", full_name_of(situation), situation.move.value_or(""),
                  static_cast<int>(quantity.kind), quantity.name, quantity.slip.value_or(-1));
  if (known_.contains(name)) return known_[name];
  Figure figure;
  figure.evidence = {{"game", situation.game->info.name}, {"rules", rules_json(situation.rules)}};
  try {
    if (quantity.kind == Kind::estimate) {
      estimate(quantity, situation, figure);
    } else if (quantity.kind == Kind::measure) {
      measure(quantity, situation, figure);
    } else {
      prove(quantity, situation, figure);
    }
  } catch (const ResourceError& error) {
    figure.evidence["found"] = error.what();
  }
  if (was_interrupted()) throw Stopped("interrupted before every claim was checked");
  return known_[name] = figure;
}

Study& Figures::study_for(const Situation& situation) {
  const std::string name = name_of(situation, engine_flags());
  if (name != study_name_) {
    study_ = std::make_unique<Study>(*situation.game, situation.rules, situation.arguments,
                                     fresh_budget_());
    study_name_ = name;
  }
  study_->set_root(situation.arguments);
  study_->set_budget(fresh_budget_());
  return *study_;
}

void Figures::prove(const Quantity& quantity, const Situation& situation, Figure& figure) {
  Study& study = study_for(situation);
  const AnyGame& game = study.game();
  Json& evidence = figure.evidence;
  evidence["position"] = game.format(study.root());
  study.set_value_only(quantity.kind == Kind::value);
  std::vector<NamedMove> line;
  if (situation.move) line.push_back(typed_move(game, study.root(), *situation.move));
  // The move is one of the plies.
  const std::optional<int> depth = study.question().depth;
  if (depth && situation.move) study.set_depth(std::max(*depth - 1, 0));
  const Scoring scoring = score_position(study, line.empty() ? study.root() : line[0].next, {});
  study.set_depth(depth);
  const Verdict verdict = line.empty() ? scoring.verdict : scoring.verdict.for_mover();
  if (!line.empty()) evidence["move"] = line[0].name;
  put_verdict(evidence, verdict);
  line.insert(line.end(), scoring.line.begin(), scoring.line.end());
  evidence["line"] = Json::array();
  for (const NamedMove& move : line) evidence["line"].push_back(move.name);
  evidence["found"] = verdict_text(evidence);

  if (quantity.kind == Kind::value) {
    figure = {Status::bounded, static_cast<double>(verdict.at_least),
              static_cast<double>(verdict.at_most), evidence};
  } else if (verdict.distance) {
    set_exactly(figure, *verdict.distance);
  } else if (verdict.value() == Value::draw) {
    figure.status = Status::absent;
  } else {
    figure = {verdict.value() ? Status::bounded : Status::bounded_if_it_exists,
              verdict.no_result_within.value_or(-1) + 1.0, std::numeric_limits<double>::infinity(),
              evidence};
  }
}

void Figures::measure(const Quantity& quantity, const Situation& situation, Figure& figure) {
  Study& study = study_for(situation);
  figure.evidence["position"] = study.game().format(study.root());
  study.set_value_only(false);
  Measurer measurer(study, study.root());
  try {
    const Json found = measure_named(quantity.name).of(measurer, quantity.slip.value_or(0));
    figure.evidence["figure"] = found;
    figure.evidence["found"] = found.is_null() ? "not defined here" : scalar_text(found);
    if (!found.is_null())
      set_exactly(figure, found.is_string() ? rank_of(found) : found.get<double>());
  } catch (const InputError& inapplicable) {
    figure.evidence["found"] = inapplicable.what();
  }
}

void Figures::estimate(const Quantity& quantity, const Situation& situation, Figure& figure) {
  const std::string name = full_name_of(situation);
  if (!playtests_.contains(name)) {
    study_.reset();
    study_name_.clear();
    playtests_.emplace(
        name,
        playtester_of(*situation.game).run(situation.rules, situation.arguments, fresh_budget_()));
  }
  figure.evidence["found"] = "the playtest gave no such figure";
  for (const auto& [own, estimate] : playtests_[name]) {
    if (own != quantity.name) continue;
    figure = {Status::bounded, estimate.low, estimate.high, figure.evidence};
    figure.evidence["estimate"] = estimate_json(estimate);
    figure.evidence["found"] =
        fmt::format("an estimate of {:.4g} ({:.4g} to {:.4g}, from {} samples)", estimate.estimate,
                    estimate.low, estimate.high, estimate.samples);
  }
}

}  // namespace solve::tools
