#include "tools/batch/batch.hpp"

#include <cstdio>
#include <map>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/cli/process.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/input/text_file.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/position_view.hpp"

namespace solve::tools {
namespace {

std::string answer_text(const PositionResult& result) {
  std::string text =
      result.game.format(result.position) + "  " + verdict_text(result.answer.verdict);
  if (result.wanted.line) text += "  " + spaced(names_of(result.answer.line));
  for (const auto& [move, verdict] : result.answer.moves) {
    text += fmt::format("\n  {}  {}", move.name, verdict_text(verdict));
  }
  return text + '\n';
}

class Batch {
 public:
  Batch(const Request& request, bool with_moves)
      : request_(request),
        rules_(request.rules()),
        wanted_{request.arguments().has("line"), with_moves} {
    // Bad rules are the command's fault, not a line's. A loaded table fixes them all.
    const Rules& settled = study_for(rules_).game().rules();
    if (request.arguments().has("load")) rules_ = settled;
  }

  PositionResult answer(std::string_view position) {
    Rules rules = rules_;
    if (request_.game().infer_rules) request_.game().infer_rules(position, rules);
    const Study& study = study_for(rules);
    const State state = study.game().parse(position);
    const Budget budget = request_.fresh_budget();
    Oracle& oracle = study.solver().oracle(state, budget);
    oracle.change_subject();
    if (request_.arguments().has("fresh")) oracle.forget();
    return {study.game(), state, wanted_,
            study.solver().ask(state, study.question(), budget, wanted_)};
  }

 private:
  Study& study_for(const Rules& rules) {
    // Other boards' tables are kept only while they are a small part of the memory.
    std::uint64_t held = 0;
    std::erase_if(studies_, [&](const auto& other) {
      return other.first != rules.as_flags() &&
             (held += other.second.solver().held_bytes()) > request_.budget().memory / 16;
    });
    const auto [study, added] =
        studies_.try_emplace(rules.as_flags(), request_.game(), rules, request_.arguments(),
                             request_.budget(), Purpose{.many_positions = true});
    return study->second;
  }

  const Request& request_;
  Rules rules_;
  Wanted wanted_;
  /// Lines may be for different boards.
  std::map<std::string, Study> studies_;
};

}  // namespace

Flags batch_flags() {
  return {{"positions", "FILE",
           "answer one position a line ('-' is standard input); --time is then for each"},
          {"line", "", "with --positions: give each position's best line too"},
          {"fresh", "", "with --positions: forget each search before the next, for benchmarks"}};
}

Exit answer_batch(Request& request, bool with_moves) {
  for (const char* flag : {"position", "moves", "measure", "slip", "dry-run", "save"}) {
    if (request.arguments().has(flag)) {
      throw InputError(fmt::format("--{} cannot go with --positions", flag));
    }
  }
  const std::string path = *request.arguments().text("positions");
  LineReader lines(path);
  Batch batch(request, with_moves);
  Exit status = Exit::answered;
  bool any_position = false;
  while (const auto line = lines.next()) {
    const std::string_view position = trimmed(*line);
    if (position.empty() || position.starts_with('#')) continue;
    any_position = true;
    Json result;
    std::string text;
    const auto fail = [&](const std::exception& error, Exit own) {
      result = new_result(request.game().info, request.rules());
      put_engine(result, no_engine, false);
      result["input"] = position;
      result["error"] = error.what();
      text = fmt::format("line {}: error: {}\n", lines.line_number(), error.what());
      if (status != Exit::bad_input) status = own;
      complain(fmt::format("{}, line {}: {}", input_name(path), lines.line_number(), error.what()));
    };
    try {
      const PositionResult answer = batch.answer(position);
      result = position_json(answer);
      text = answer_text(answer);
    } catch (const InputError& error) {
      fail(error, Exit::bad_input);
    } catch (const ResourceError& error) {
      fail(error, Exit::no_resources);
    }
    result["line_number"] = lines.line_number();
    request.add_run_facts(result);
    request.output().write(request.wants_json() ? compact_json(result) + '\n' : text);
    request.output().flush();
    if (was_interrupted()) break;
  }
  if (was_interrupted()) throw Stopped("interrupted before the end of the list");
  // An empty file is a failed export, but a program on a pipe may have had nothing to ask.
  if (!any_position && path != "-") throw InputError(in_quotes(path) + " holds no position");
  request.output().commit();
  return status;
}

}  // namespace solve::tools
