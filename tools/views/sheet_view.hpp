#pragma once

#include <string>

#include "tools/pictures/gallery.hpp"
#include "tools/results/sheet_result.hpp"

namespace solve::tools {

Json sheet_json(const SheetResult& result);
std::string sheet_text(const SheetResult& result);
std::string sheet_csv(const SheetResult& result);
std::string sheet_page(const SheetResult& result);
/// One picture file, for a rule book.
std::string sheet_svg(const SheetResult& result);
/// `title`, `advice` and `figures`, for a report.
Json sheet_section_json(const SheetResult& result, Gallery& gallery);

}  // namespace solve::tools
