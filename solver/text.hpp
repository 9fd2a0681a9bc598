// Small helpers for reading what people type, and for writing messages back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solve {

/// ASCII letters only: every name in a game's notation is ASCII.
std::string lower_case(std::string_view text);

/// Spaces here include tabs, line ends and the no-break space that word processors insert.
std::string_view trimmed(std::string_view text);
std::string without_spaces(std::string_view text);
std::vector<std::string> words_of(std::string_view text);

/// Keeps empty fields, and trims none.
std::vector<std::string> split(std::string_view text, char separator);

/// The whole text, less surrounding spaces, as a number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// Users' text for a terminal: control characters, marks that reorder or break a line, and bytes
/// that are not UTF-8 become spaces.
std::string printable(std::string_view text);

/// Users' text for a message: in quotes, cut if long, with control characters escaped.
std::string in_quotes(std::string_view text);

/// "a, b or c", with the given last word.
std::string listed(const std::vector<std::string>& items, std::string_view last_word = "or");

/// "unknown KIND 'x'; did you mean 'y'? Choose from ...", with a guess only if one is close.
std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& valid);

/// "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 ply", "1,200 plies". An empty plural adds an s.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

/// "1.5 GiB".
std::string in_bytes(double bytes);

}  // namespace solve
