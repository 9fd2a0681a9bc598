
#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::Against;
using rambots::BestAnswer;
using rambots::BestProgram;
using rambots::Colour;
using rambots::SampledAnswer;
using rambots::SampledProgram;

const std::string& against_name(const BestResult& result) {
  return against_names[static_cast<int>(result.question.against)];
}

std::uint64_t own_programs(const BestResult& result) {
  return result.question.choices[result.question.robot].count();
}

double payoff_of(const BestResult& result, const BestProgram& best) {
  const auto total = static_cast<double>(best.total);
  if (result.question.against != Against::average) return total;
  return total / static_cast<double>(combinations_of_others(result.question));
}

/// "green: g2N; blue: r1S", for the worst case alone.
std::string reply_text(const BestResult& result, const BestProgram& best) {
  if (result.question.against != Against::worst) return "";
  std::vector<std::string> parts;
  for (const Colour robot : result.file.scenario.setup.robots()) {
    if (robot == result.question.robot) continue;
    parts.push_back(name_of(robot) + ": " + program_text(best.refutation[robot]));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

Json entry_json(const BestResult& result, const BestProgram& best) {
  Json entry = {{"program", names_of(best.program)}, {"payoff", best.total}};
  if (result.question.against == Against::average) {
    entry["payoff"] = payoff_of(result, best);
    entry["total"] = std::abs(best.total) > std::int64_t{1} << 53 ? Json(std::to_string(best.total))
                                                                  : Json(best.total);
  } else if (result.question.against == Against::worst) {
    entry["reply"] = programs_json(result.file.scenario.setup, best.refutation);
    entry["reply"].erase(name_of(result.question.robot));
  }
  return entry;
}

Json entry_json(const BestResult& /*result*/, const SampledProgram& sampled) {
  return {{"program", names_of(sampled.program)}, {"mean", estimate_json(sampled.payoff)}};
}

Row entry_row(const BestResult& result, const BestProgram& best) {
  return {fmt::format("{:.6g}", payoff_of(result, best)), program_text(best.program),
          reply_text(result, best)};
}

Row entry_row(const BestResult& /*result*/, const SampledProgram& sampled) {
  return {estimate_text(sampled.payoff, false), program_text(sampled.program)};
}

CsvRow entry_cells(const BestResult& result, const BestProgram& best) {
  return {payoff_of(result, best), reply_text(result, best)};
}

CsvRow entry_cells(const BestResult& /*result*/, const SampledProgram& sampled) {
  const Estimate& mean = sampled.payoff;
  return {mean.estimate, mean.low, mean.high, confidence_level, mean.samples};
}

template <class Ranking>
std::string leaders_table(const BestResult& result, const Ranking& answer, const Row& headings) {
  std::vector<Row> rows = {headings};
  for (const auto& entry : answer.leaders) rows.push_back(entry_row(result, entry));
  if (answer.written) {
    rows.emplace_back();
    rows.push_back(entry_row(result, *answer.written));
    rows.back()[1] += " (as written)";
  }
  return text_table(rows) + '\n';
}

std::string payoff_counts_text(const BestResult& result, const BestAnswer& answer) {
  if (answer.payoff_counts.empty()) return "";
  std::vector<Row> rows = {{"payoff", "programs", "share"}};
  for (const auto& [payoff, count] : answer.payoff_counts) {
    rows.insert(rows.begin() + 1,
                {std::to_string(payoff), grouped(count), share_text(count, own_programs(result))});
  }
  return "All of them:\n" + text_table(rows) + '\n';
}

std::string answer_text(const BestResult& result, const BestAnswer& answer) {
  const std::string others =
      big_count_text(combinations_of_others(result.question)) + " that the others may play";
  const Against against = result.question.against;
  return wrapped(fmt::format("The best of {}'s {} programs, {}:", name_of(result.question.robot),
                             grouped(own_programs(result)),
                             against == Against::known   ? "against the others' as written"
                             : against == Against::worst ? "against the worst of the " + others
                                                         : "on average over the " + others)) +
         leaders_table(result, answer,
                       {"payoff", "program", against == Against::worst ? "a worst reply" : ""}) +
         payoff_counts_text(result, answer) +
         wrapped(
             "The payoffs are exact. Among equal ones the order is a guess, at which program "
             "stands better for the next round.");
}

std::string answer_text(const BestResult& result, const SampledAnswer& answer) {
  const bool by_planner = result.sampling.draw == rambots::Draw::planner;
  return wrapped(fmt::format("Estimates, not proofs: the best of {} of {}'s {} programs, against "
                             "others that {}:",
                             grouped(answer.candidates), name_of(result.question.robot),
                             grouped(own_programs(result)),
                             by_planner ? "try to win" : "play any program, all equally likely")) +
         leaders_table(result, answer, {"mean payoff (95% interval)", "program"}) +
         wrapped(fmt::format(
             "One sample of {} from seed {} chose the order, and another gave the means, which "
             "therefore need not fall in order. Among equal programs the order is a guess, at "
             "which stands better for the next round.{}",
             counted(answer.leaders.front().payoff.samples, "round"), result.sampling.seed,
             answer.is_complete ? "" : " Time cut the work short."));
}

}  // namespace

Json best_json(const BestResult& result) {
  const auto* sampled = std::get_if<SampledAnswer>(&result.answer);
  Json json = scenario_result(result.file);
  put_engine(json, sampled != nullptr ? "sampling" : "replies",
             sampled == nullptr || sampled->is_complete);
  json["robot"] = name_of(result.question.robot);
  json["against"] = against_name(result);
  json["programs"] = own_programs(result);
  json["combinations"] = count_json(combinations_of_others(result.question));
  if (sampled != nullptr) {
    json["policy"] = draw_names[static_cast<int>(result.sampling.draw)];
    json["seed"] = count_json(result.sampling.seed);
    json["candidates"] = sampled->candidates;
  } else {
    for (const auto& [payoff, count] : std::get<BestAnswer>(result.answer).payoff_counts) {
      json["payoffs"][std::to_string(payoff)] = count;
    }
  }
  json["tie_break"] = "guess";
  std::visit(
      [&](const auto& answer) {
        for (const auto& entry : answer.leaders)
          json["ranking"].push_back(entry_json(result, entry));
        if (answer.written) json["written"] = entry_json(result, *answer.written);
      },
      result.answer);
  return json;
}

std::string advice_text(const BestResult& result) {
  return std::visit([&](const auto& answer) { return answer_text(result, answer); }, result.answer);
}

std::string best_text(const BestResult& result) {
  return scenario_text(result.file) + '\n' + advice_text(result) + rules_text(result.file.rules);
}

std::string best_csv(const BestResult& result) {
  std::string csv;
  const auto add = [&](CsvRow row, const CsvRow& figures) {
    row.insert(row.begin() + 2, figures.begin(), figures.end());
    csv += csv_row(row);
  };
  add({"place", "program", "robot", "against", "rules"},
      result.question.against == Against::sampled
          ? CsvRow{"mean", "low", "high", "confidence", "samples"}
          : CsvRow{"payoff", "reply"});
  const auto add_entry = [&](const CsvCell& place, const auto& entry) {
    add({place, program_text(entry.program), name_of(result.question.robot), against_name(result),
         readings_cell(result.file.rules)},
        entry_cells(result, entry));
  };
  std::visit(
      [&](const auto& answer) {
        int place = 0;
        for (const auto& entry : answer.leaders) add_entry(++place, entry);
        if (answer.written) add_entry("written", *answer.written);
      },
      result.answer);
  return csv;
}

}  // namespace solve::tools
