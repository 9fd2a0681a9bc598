#include "tools/views/forecast_view.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

Json whole_number(double number) {
  return number < 0x1p64 ? count_json(static_cast<std::uint64_t>(number))
                         : Json(fmt::format("{:.0f}", number));
}

}  // namespace

Json forecast_json(const AnyGame& game, const SolveNeeds& forecast) {
  const MemoryLimit& limit = memory_limit();
  Json json = new_result(game.info(), game.rules());
  // It is not complete, since the memory depends on the threads and the ranks.
  put_engine(json, "retrograde", false);
  json["storage"] = forecast.storage == Storage::dense ? "dense" : "hashed";
  json["needs"] = {
      {"positions", whole_number(forecast.positions)},
      {"memory_bytes", whole_number(limit.process_bytes_for(forecast.memory_bytes))},
      {"least_memory_bytes", whole_number(limit.process_bytes_for(forecast.least_memory_bytes))},
      {"table_bytes", whole_number(forecast.table_bytes)},
      {"disk_bytes", whole_number(forecast.disk_bytes)}};
  if (const auto& sample = forecast.sample) {
    json["needs"]["positions_low"] = whole_number(sample->low);
    json["needs"]["positions_high"] = sample->high ? whole_number(*sample->high) : Json();
  }
  json["exact"] = forecast.exact;
  json["run"] = {{"memory_bytes", count_json(limit.process_bytes)},
                 {"fits", forecast.fits},
                 {"fits_with_save", forecast.fits_when_saved}};
  if (forecast.ranks > 1) json["run"]["ranks"] = forecast.ranks;
  return json;
}

std::string forecast_text(const AnyGame& game, const SolveNeeds& forecast) {
  const bool is_open_ended = forecast.sample && !forecast.sample->high;
  const std::string about = forecast.exact ? "" : is_open_ended ? "at least " : "about ";
  const std::string at_most = forecast.exact ? "at most " : about;
  const std::string each =
      forecast.ranks > 1 ? fmt::format(" on each of {} ranks", forecast.ranks) : "";
  const std::vector<Row> rows = {
      {"to store", forecast.sample ? forecast.sample->text()
                   : forecast.exact
                       ? counted(static_cast<std::uint64_t>(forecast.positions), "position")
                       : fmt::format("about {:.3g} positions", forecast.positions)},
      {"memory", about + memory_text(forecast.memory_bytes)},
      {"least memory, with --save", about + memory_text(forecast.least_memory_bytes) + each},
      {"table file", at_most + in_bytes(forecast.table_bytes) + ", before compression"},
      {"disk while saving", at_most + in_bytes(forecast.disk_bytes)},
      {"memory allowed", in_bytes(static_cast<double>(memory_limit().process_bytes)) + each}};
  const char* verdict = forecast.fits              ? "fits"
                        : forecast.fits_when_saved ? "fits only with --save"
                                                   : "does not fit";
  return fmt::format("{}\nA full solve {}.\n{}", text_table(rows, 0), verdict,
                     rules_text(game.rules()));
}

}  // namespace solve::tools
