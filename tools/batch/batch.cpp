#include "tools/batch/batch.hpp"

#include <map>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/text.hpp"
#include "tools/batch/batch_view.hpp"
#include "tools/cli/process.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"

namespace solve::tools {
namespace {

class Batch {
 public:
  Batch(Request& request, bool with_moves)
      : request_(request),
        path_(*request.arguments().text("positions")),
        rules_(rules_in_force(request)),
        wanted_{request.arguments().has("line"), with_moves},
        list_(path_, request.game().info, request.game().list_notation,
              [this](const std::string& text) { return is_position(text); }) {
    // Bad rules are the command's fault, not a line's.
    study_for(rules_);
  }

  Exit answer_all() {
    if (request_.format() == ".csv") request_.output().write(batch_csv_header(wanted_.moves));
    bool any_position = false;
    try {
      for (std::optional<ListEntry> entry; !was_interrupted() && (entry = list_.next());) {
        any_position = true;
        write(answer(*entry));
      }
    } catch (const Stopped&) {
      if (!was_interrupted()) throw;
    }
    // An empty file is a failed export, but a program on a pipe may have had nothing to ask.
    if (!any_position && path_ != "-" && !was_interrupted()) {
      throw InputError(in_quotes(path_) + " holds no position");
    }
    if (any_position || !was_interrupted()) request_.output().commit();
    if (was_interrupted()) throw Stopped("interrupted before the end of the list");
    return status_;
  }

 private:
  std::string place_of(const ListEntry& entry) const {
    return fmt::format("{}, line {}", input_name(path_), entry.line_number);
  }

  BatchAnswer answer(const ListEntry& entry) {
    require_no_contradiction(entry);
    const auto fail = [&](const std::exception& error, Exit status) {
      if (status_ != Exit::bad_input) status_ = status;
      complain(place_of(entry) + ": " + error.what());
      return BatchAnswer{entry, BatchError{request_.game().info, request_.rules(), error.what()}};
    };
    try {
      if (entry.fault) throw InputError(*entry.fault);
      return {entry, with_shortage_reported([&] { return solved(entry); })};
    } catch (const InputError& error) {
      return fail(error, Exit::bad_input);
    } catch (const ResourceError& error) {
      return fail(error, Exit::no_resources);
    }
  }

  /// That is the command's fault, so it ends the batch.
  void require_no_contradiction(const ListEntry& entry) const {
    for (const auto& [name, value] : entry.rules) {
      Rules stated = rules_;
      try {
        stated.set(name, value);
      } catch (const InputError&) {
        // The row alone is at fault, and gets the error in its place.
        continue;
      }
      Rules(rules_).imply(name, stated.text(name), place_of(entry) + ": the row");
    }
  }

  PositionResult solved(const ListEntry& entry) {
    Rules rules = rules_;
    for (const auto& [name, value] : entry.rules) rules.imply(name, value, "the row");
    const std::string position = respelled(entry.input);
    if (request_.game().infer_rules) request_.game().infer_rules(position, rules);
    const Study& study = study_for(rules);
    const State state = study.game().parse(position);
    return {study.game(), state, wanted_,
            study.solver().ask(state, study.question(), request_.fresh_budget(), wanted_)};
  }

  std::string respelled(const std::string& typed) const {
    return request_.game().respell ? request_.game().respell(typed, request_.arguments()) : typed;
  }

  /// It leaves the studies alone, so that a look at a line drops no table.
  bool is_position(const std::string& typed) {
    try {
      if (trimmed(typed).empty()) return false;
      const std::string position = respelled(typed);
      Rules rules = rules_;
      if (request_.game().infer_rules) request_.game().infer_rules(position, rules);
      if (!parser_ || parser_->rules() != rules) parser_ = request_.game().make(rules);
      parser_->parse(position);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  Study& study_for(const Rules& rules) {
    // Other boards' tables are kept only while they are a small part of the memory.
    const std::string flags = rules.as_flags();
    std::uint64_t held = 0;
    std::erase_if(studies_, [&](const auto& other) {
      return other.first != flags &&
             (held += other.second.solver().held_bytes()) > request_.budget().memory / 16;
    });
    const auto [study, added] =
        studies_.try_emplace(flags, request_.game(), rules, request_.arguments(), request_.budget(),
                             Purpose{.many_positions = true});
    return study->second;
  }

  void write(const BatchAnswer& answer) {
    Output& output = request_.output();
    if (request_.wants_json()) {
      Json json = batch_json(answer);
      request_.add_run_facts(json);
      output.write(compact_json(json) + '\n');
    } else {
      output.write(request_.format() == ".csv" ? batch_csv(answer, wanted_.moves)
                                               : batch_text(answer));
    }
    output.flush();
  }

  Request& request_;
  std::string path_;
  Rules rules_;
  Wanted wanted_;
  PositionList list_;
  /// Lines may be for different boards.
  std::map<std::string, Study> studies_;
  std::unique_ptr<AnyGame> parser_;
  Exit status_ = Exit::answered;
};

}  // namespace

Flags batch_flags() {
  return {{.name = "positions",
           .value = "FILE",
           .help = "answer a list: one position a line, or a sheet with a 'position' column ('-' "
                   "is standard input); --time is then for each",
           .excludes = {"position", "moves", "measure", "slip", "dry-run", "save"}},
          {.name = "line",
           .value = "",
           .help = "with --positions: give each position's best line too",
           .needs = {"positions"}},
          {.name = "fresh",
           .value = "",
           .help = "with --positions: forget each search before the next, for benchmarks",
           .needs = {"positions"}}};
}

Exit answer_batch(Request& request, bool with_moves) {
  const Arguments& arguments = request.arguments();
  if (arguments.has("fresh") && arguments.text("engine") == "retrograde") {
    throw InputError("--fresh is for a search, and cannot go with --engine retrograde");
  }
  if (with_moves && arguments.has("line") && request.format() == ".csv") {
    throw InputError("--line has no column among the moves' rows; leave it out, or write JSON");
  }
  return Batch(request, with_moves).answer_all();
}

}  // namespace solve::tools
