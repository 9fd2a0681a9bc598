#pragma once

#include <string>

#include "tools/pictures/gallery.hpp"
#include "tools/results/sheet_result.hpp"

namespace solve::tools {

Json puzzles_json(const PuzzlesResult& result);
std::string puzzles_text(const PuzzlesResult& result);
std::string puzzles_csv(const PuzzlesResult& result);
/// The answers begin a new page.
std::string puzzles_page(const PuzzlesResult& result);
/// Each with `task`, `picture` and `answer`, for a report.
Json puzzles_section_json(const PuzzlesResult& result, Gallery& gallery);

}  // namespace solve::tools
