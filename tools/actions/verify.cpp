#include "tools/cli/command.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/views/table_check_view.hpp"

namespace solve::tools {
namespace {

constexpr int default_sample_seed = 1;

std::optional<Sample> sample_in(const Arguments& arguments) {
  const auto size = arguments.integer("sample", 1, INT64_MAX);
  if (!size) return std::nullopt;
  const auto seed = arguments.integer("seed", 0, INT64_MAX).value_or(default_sample_seed);
  return Sample{static_cast<std::uint64_t>(*size), static_cast<std::uint64_t>(seed)};
}

TableCheck check_table(const Request& request) {
  TableCheck check;
  check.sample = sample_in(request.arguments());
  try {
    TableFile file = TableFile::open(*request.arguments().text("file"));
    const GameEntry& entry = game_named(request.catalog(), file.header().game);
    if (!is_two_player(entry)) file.damaged(entry.info.title + " has no tables");
    Rules rules(entry.info.options);
    file.header().imply_rules(entry.info, rules);
    check.game = entry.make(rules);
    check.root = file.header().root;
    check.bytes = file.file_bytes();
    check.blocks = file.block_count();
    check.slots = file.slots();
    check.fingerprint = file.fingerprint();
    check.verification = verify_table(*check.game, std::move(file), check.sample, request.budget());
  } catch (const DamagedTable& damage) {
    check.damage = damage.what();
  }
  return check;
}

Exit verify(Request& request) {
  const TableCheck check = check_table(request);
  request.answer(table_check_json(check), [&] { return table_check_text(check); });
  return check.passed() ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action verify_action() {
  return {
      .name = "verify",
      .summary = "check a table file's checksums, and that each value follows from its moves",
      .order = 20,
      .examples = {"solve verify square5.tb", "solve verify square6.tb --sample 10000000"},
      .flags = {{"sample", "N", "check every checksum, but only N values, spread over the table"},
                {.name = "seed",
                 .value = "N",
                 .help = with_default("the seed of that sample", default_sample_seed),
                 .needs = {"sample"}}},
      .operand = Flag{"file", "FILE", "a table written by --save"},
      .run = verify};
}

}  // namespace solve::tools
