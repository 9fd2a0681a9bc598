// Pieces of the text that people read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/analysis/playtests/estimate.hpp"
#include "solver/rules.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

using Row = std::vector<std::string>;

/// A paragraph broken at spaces to fit a terminal, with a final newline.
std::string wrapped(std::string_view paragraph, int indent = 0);
/// Wraps each line that is too long for a terminal, and keeps the others as they are.
std::string paragraphs(std::string_view text);
std::string indented(std::string_view lines, int indent = 2);
/// Aligned columns.
std::string text_table(const std::vector<Row>& rows, int indent = 2);
/// Bold on a terminal, unless NO_COLOR is set.
std::string emphasised(std::string_view text);

/// "51.3%".
std::string percent(double share);
/// A string without its quotes, a count with its commas, a real number to six digits, "-" for null.
std::string scalar_text(const Json& json);
/// "51.3% (49.1% to 53.5%)" for a share, or the like for a mean.
std::string estimate_text(const Estimate& estimate, bool is_share);
/// "Rules: --board square --size 4 ...", without the options that are `left_out`.
std::string rules_text(const Rules& rules, const std::vector<std::string>& left_out = {});
/// " --stuck step": what a suggested command needs to keep the rules, which may be nothing.
std::string changed_rule_flags(const Rules& rules, const std::vector<std::string>& left_out = {});

/// With a space between each two.
std::string spaced(const std::vector<std::string>& words);

}  // namespace solve::tools
