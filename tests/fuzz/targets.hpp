// One entry for each parser. Any bytes must end in an answer, an InputError or a ResourceError.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace solve::testing {

/// By the name of its corpus folder. It returns whether the input was accepted.
const std::map<std::string, bool (*)(std::string_view)>& fuzz_targets();

}  // namespace solve::testing
