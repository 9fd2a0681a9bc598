#include "games/fourmi/rules_of_thumb.hpp"

#include <fmt/format.h>

namespace solve::fourmi {

std::vector<RuleOfThumb> rules_of_thumb(const Readings& readings) {
  // On a flat board, Fourmi is the old game of taking from one heap, which this rule wins.
  const int cycle = readings.take + 1;
  const int remainder = readings.empty_board == Value::win ? 1 : 0;
  const auto takes_one_from_the_top = [pyramid = readings.pyramid](Uint128 before, Uint128 after) {
    int top = pyramid.size() - 1;
    while ((before & pyramid.level_cells(top)) == 0) --top;
    const Uint128 lower = low_bits<Uint128>(pyramid.first_cell(top));
    return count_bits(before) == count_bits(after) + 1 &&
           count_bits(before & lower) == count_bits(after & lower);
  };
  return {
      {"count",
       fmt::format("leave {}a multiple of {} pieces", remainder == 1 ? "one more than " : "",
                   cycle),
       [=](Uint128 /*before*/, Uint128 after) { return count_bits(after) % cycle == remainder; }},
      {"odd", "leave an odd number of pieces",
       [](Uint128 /*before*/, Uint128 after) { return count_bits(after) % 2 == 1; }},
      {"top", "take one piece from the highest level", takes_one_from_the_top},
      {"raise", "raise whenever you can",
       [](Uint128 before, Uint128 after) { return count_bits(before) == count_bits(after); }}};
}

}  // namespace solve::fourmi
