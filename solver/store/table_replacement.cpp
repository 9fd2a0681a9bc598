#include "solver/store/table_replacement.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/store/table_file.hpp"
#include "solver/text.hpp"

namespace solve {

void require_replaceable_table(const std::string& path, Replace replace, const AnyGame& game,
                               const std::vector<std::string>& roots) {
  require_replaceable(path, replace, [&]() -> std::optional<std::string> {
    const auto kind = solved_work_in(path);
    if (kind != "a table file") return kind.value_or("not a table file");
    TableHeader earlier;
    Rules earlier_rules(game.info().options);
    try {
      earlier = TableFile::open(path).header();
      if (earlier.game != game.info().name) return "a table of " + in_quotes(earlier.game);
      earlier.imply_rules(game.info(), earlier_rules);
    } catch (const InputError&) {
      return "a table that is damaged, or that this program cannot read";
    }
    if (earlier_rules != game.rules()) {
      return fmt::format("a table of other rules ({})", earlier_rules.as_flags());
    }
    if (earlier.source != game.source_digest()) return "a table of another game file";
    if (std::ranges::count(roots, earlier.root) > 0) return std::nullopt;
    return "a table from another position, " + in_quotes(earlier.root);
  });
}

}  // namespace solve
