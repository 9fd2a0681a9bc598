// Every combination of some rule options, for sweeps and claim files.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "solver/rules.hpp"
#include "tools/input/arguments.hpp"

namespace solve::tools {

inline constexpr std::size_t most_variants = 4096;

/// One option, and the values that it takes in turn.
struct Axis {
  /// Each value is a word, a number or a range such as "2..5"; none stands for all of the option's.
  /// Throws InputError for an unknown name or word. A number out of range is kept: it is no typo,
  /// and only its own combinations are invalid.
  Axis(const Rules& rules, std::string_view option, const std::vector<std::string>& typed);

  std::string name;
  std::vector<std::string> values;
};

/// The flags of a sweep.
Flag vary_flag();
Flag want_flag();
/// From the values of --vary.
std::vector<Axis> typed_axes(const Rules& rules, const Arguments& arguments);

using Variant = std::vector<std::pair<std::string, std::string>>;

/// The last axis varies fastest. Throws InputError past most_variants, or for an axis given twice.
std::vector<Variant> variants_of(const std::vector<Axis>& axes);

/// The present rules, and then each other value of each option alone. An option with no axis takes
/// all its words, and its numbers from twelve below the present one to one above, since larger
/// rules are seldom solved. Adds those axes.
std::vector<Variant> single_changes(const Rules& rules, std::vector<Axis>& axes);

/// Throws InputError for a value out of range.
Rules with_variant(Rules rules, const Variant& variant);

/// "board=square size=4".
std::string variant_text(const Variant& variant);

}  // namespace solve::tools
