#include "tools/dry_run/dry_run.hpp"

#include <fmt/format.h>

#include "solver/api/needs.hpp"
#include "solver/base/memory.hpp"
#include "solver/text.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

Json whole_number(double number) {
  return number < 0x1p64 ? count_json(static_cast<std::uint64_t>(number))
                         : Json(fmt::format("{:.0f}", number));
}

Json needs_json(const AnyGame& game, const SolveNeeds& needs) {
  const MemoryLimit& limit = memory_limit();
  Json json = new_result(game.info(), game.rules());
  // It is not complete, since the memory depends on the threads and the ranks.
  put_engine(json, "retrograde", false);
  json["storage"] = needs.storage == Storage::dense ? "dense" : "hashed";
  json["needs"] = {
      {"positions", whole_number(needs.positions)},
      {"memory_bytes", whole_number(limit.process_bytes_for(needs.memory_bytes))},
      {"least_memory_bytes", whole_number(limit.process_bytes_for(needs.least_memory_bytes))},
      {"table_bytes", whole_number(needs.table_bytes)},
      {"disk_bytes", whole_number(needs.disk_bytes)}};
  if (const auto& sample = needs.sample) {
    json["needs"]["positions_low"] = whole_number(sample->low);
    json["needs"]["positions_high"] = sample->high ? whole_number(*sample->high) : Json();
  }
  json["exact"] = needs.exact;
  json["run"] = {{"memory_bytes", count_json(limit.process_bytes)},
                 {"fits", needs.fits},
                 {"fits_with_save", needs.fits_when_saved}};
  if (needs.ranks > 1) json["run"]["ranks"] = needs.ranks;
  return json;
}

std::string needs_text(const AnyGame& game, const SolveNeeds& needs) {
  const bool is_open_ended = needs.sample && !needs.sample->high;
  const std::string about = needs.exact ? "" : is_open_ended ? "at least " : "about ";
  const std::string at_most = needs.exact ? "at most " : about;
  const std::string each = needs.ranks > 1 ? fmt::format(" on each of {} ranks", needs.ranks) : "";
  const std::vector<Row> rows = {
      {"to store", needs.sample  ? needs.sample->text()
                   : needs.exact ? counted(static_cast<std::uint64_t>(needs.positions), "position")
                                 : fmt::format("about {:.3g} positions", needs.positions)},
      {"memory", about + memory_text(needs.memory_bytes)},
      {"least memory, with --save", about + memory_text(needs.least_memory_bytes) + each},
      {"table file", at_most + in_bytes(needs.table_bytes) + ", before compression"},
      {"disk while saving", at_most + in_bytes(needs.disk_bytes)},
      {"memory allowed", in_bytes(static_cast<double>(memory_limit().process_bytes)) + each}};
  const char* verdict = needs.fits              ? "fits"
                        : needs.fits_when_saved ? "fits only with --save"
                                                : "does not fit";
  return fmt::format("{}\nA full solve {}.\n{}", text_table(rows, 0), verdict,
                     rules_text(game.rules()));
}

}  // namespace

Exit answer_dry_run(Request& request) {
  if (request.arguments().text("engine") == "search") {
    throw InputError("--dry-run is about a full solve, and cannot go with --engine search");
  }
  const Study study(request);
  const SolveNeeds needs = study.solver().needs(study.root(), study.budget());
  request.answer(needs_json(study.game(), needs), [&] { return needs_text(study.game(), needs); });
  return Exit::answered;
}

Flag dry_run_flag() {
  return {.name = "dry-run",
          .value = "",
          .help = "say what a full solve would need in positions, memory and disk, and stop",
          .excludes = {"measure", "slip", "depth", "value-only", "replace"}};
}

}  // namespace solve::tools
