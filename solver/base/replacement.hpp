// The rule for files that take long to make, or that people edit: none is replaced by surprise.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace solve {

/// Whether the user gave --replace.
enum class Replace : std::uint8_t { only_the_same, anything };

/// What a file is, as in "a table of other rules", or nothing if it holds the same work.
using Difference = std::function<std::optional<std::string>()>;

/// Call it before any work. Throws InputError unless `path` is free, is an empty file, may be
/// replaced, or has no `difference`. With no such function, every file differs. A folder or a
/// stream is always refused.
void require_replaceable(const std::string& path, Replace replace,
                         const Difference& difference = {});

/// "a table file", "an unfinished solve", "a record of jobs" or "a proof file", by its first bytes.
/// Nothing for any file that is not solved work.
std::optional<std::string> solved_work_in(const std::string& path);

}  // namespace solve
