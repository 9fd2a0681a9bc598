#include "tools/input/measure_flags.hpp"

#include <algorithm>

#include "solver/text.hpp"

namespace solve::tools {
namespace {

constexpr std::size_t most_slips = 100;

std::vector<double> slip_rates(const Arguments& arguments) {
  std::vector<double> rates;
  for (const std::string& text : arguments.list("slip")) {
    const auto rate = parse_real(text);
    if (!rate || *rate < 0 || *rate > 1) {
      throw InputError(
          fmt::format("--slip takes rates from 0 to 1, such as 0.05,0.1, not {}", in_quotes(text)));
    }
    rates.push_back(*rate);
  }
  if (rates.size() > most_slips)
    throw InputError(fmt::format("--slip takes at most {} rates", most_slips));
  return rates;
}

}  // namespace

Flags measure_flags() {
  return {{.name = "measure",
           .value = "A,B",
           .help = "exact measures to add, such as only_move_share,survival, or all",
           .repeats = true},
          {.name = "slip",
           .value = "E,F",
           .help = with_default("chances of a random move, for survival and slipping play",
                                default_slip),
           .repeats = true}};
}

MeasureChoice chosen_measures(const Arguments& arguments) {
  const bool has_slip = arguments.has("slip");
  if (has_slip && !arguments.has("measure")) return {{"survival"}, slip_rates(arguments)};
  MeasureChoice choice(arguments.list("measure"), slip_rates(arguments));
  if (has_slip && std::ranges::none_of(choice.measures, &Measure::by_slip)) {
    throw InputError("--slip is for a measure that depends on it, such as survival");
  }
  return choice;
}

}  // namespace solve::tools
