// Progress on standard error: a bar on a terminal, and elsewhere a plain line now and then.
#pragma once

#include <cstdint>
#include <string_view>

namespace solve::tools {

/// A Budget::Progress. Short runs show nothing.
void show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total);

/// Takes the bar away, before anything else is printed.
void clear_progress();

}  // namespace solve::tools
