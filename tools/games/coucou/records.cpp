#include "tools/games/coucou/records.hpp"

#include <filesystem>

#include "solver/base/embedded.hpp"
#include "tools/format/json.hpp"

namespace solve {

/// The manifest of tables/, and its records of jobs.
const EmbeddedFiles& shipped_tables();

namespace tools {

std::shared_ptr<const RecordedSearch> shipped_record(const AnyGame& game) {
  const ProofHeader wanted = ProofHeader::of(game, game.start(), Value::draw);
  const Json manifest = Json::parse(shipped_tables().at("manifest"));
  for (const Json& entry : manifest.at("tables")) {
    if (entry.at("kind") != "jobs") continue;
    const auto file = entry.at("file").get<std::string>();
    const File record =
        File::in_memory(shipped_tables().at(std::filesystem::path(file).stem().string()));
    const JobRecordReader reader(record);
    if (reader.header().difference_from(wanted, game)) continue;
    JobTree jobs(game, game.start());
    for (const JobReport& report : reader.reports(game)) jobs.add(report);
    return std::make_shared<RecordedSearch>(RecordedSearch{
        std::move(jobs), "tables/" + file, entry.at("command").get<std::vector<std::string>>(),
        entry.value("replayed_jobs", 0U)});
  }
  return nullptr;
}

}  // namespace tools
}  // namespace solve
