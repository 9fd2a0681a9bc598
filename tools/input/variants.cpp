#include "tools/input/variants.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

[[noreturn]] void refuse_size() {
  throw InputError(fmt::format("these options have more than {} combinations, which is the limit",
                               grouped(most_variants)));
}

void add_range(std::int64_t least, std::int64_t most, std::vector<std::string>& values) {
  if (static_cast<double>(most) - static_cast<double>(least) >= most_variants) refuse_size();
  for (std::int64_t step = 0; step <= most - least; ++step)
    values.push_back(std::to_string(least + step));
}

}  // namespace

Axis::Axis(const Rules& rules, std::string_view option_name,
           const std::vector<std::string>& typed) {
  const Option& option = rules.option(option_name);
  name = option.name;
  std::vector<std::string> given;
  if (typed.empty()) {
    if (option.numbers) add_range(option.numbers->least, option.numbers->most, given);
    given.insert(given.end(), option.words.begin(), option.words.end());
  }
  for (const std::string& text : typed) {
    const std::size_t dots = text.find("..");
    const auto least = parse_integer(text.substr(0, dots));
    const auto most = dots == std::string::npos ? least : parse_integer(text.substr(dots + 2));
    if (option.numbers && least && most && *least <= *most) {
      add_range(*least, *most, given);
    } else {
      given.push_back(option.checked(text));
    }
    if (given.size() > most_variants) refuse_size();
  }
  for (std::string& value : given) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(std::move(value));
  }
}

Flag vary_flag() {
  return {.name = "vary",
          .value = "NAME=A,B",
          .help =
              "a rule option and its values, or NAME alone for all of them; --time is for each "
              "combination",
          .repeats = true};
}

Flag want_flag() {
  return {"want", "FILE", "a claim file; the rows in which all its claims hold come first"};
}

std::vector<Axis> typed_axes(const Rules& rules, const Arguments& arguments) {
  std::vector<Axis> axes;
  for (const std::string& text : arguments.texts("vary")) {
    const std::size_t equals = text.find('=');
    const Axis& axis =
        axes.emplace_back(rules, text.substr(0, equals),
                          equals == std::string::npos ? std::vector<std::string>{}
                                                      : split(text.substr(equals + 1), ','));
    if (rules.was_set(axis.name) && !arguments.has("each")) {
      throw InputError(fmt::format("--{} is both set and varied", axis.name));
    }
  }
  return axes;
}

std::vector<Variant> variants_of(const std::vector<Axis>& axes) {
  std::vector<Variant> variants(1);
  for (const Axis& axis : axes) {
    if (std::ranges::count(axes, axis.name, &Axis::name) > 1) {
      throw InputError(fmt::format("the option '{}' is varied twice", axis.name));
    }
    if (variants.size() * axis.values.size() > most_variants) refuse_size();
    for (const Variant& shorter : std::exchange(variants, {})) {
      for (const std::string& value : axis.values) {
        variants.emplace_back(shorter).emplace_back(axis.name, value);
      }
    }
  }
  return variants;
}

std::vector<Variant> single_changes(const Rules& rules, std::vector<Axis>& axes) {
  constexpr int steps_down = 12;
  std::vector<Axis> all;
  std::vector<Variant> variants(1);
  for (const Option& option : rules.options()) {
    const std::string& present = rules.text(option.name);
    std::vector<std::string> values = option.words;
    if (const auto range = option.numbers) {
      const auto number = parse_integer(present).value_or(range->most);
      values.insert(values.begin(),
                    fmt::format("{}..{}", std::max<std::int64_t>(range->least, number - steps_down),
                                std::min<std::int64_t>(range->most, number + 1)));
    }
    const auto given = std::ranges::find(axes, option.name, &Axis::name);
    all.push_back(given != axes.end() ? *given : Axis(rules, option.name, values));
    for (const std::string& value : all.back().values) {
      if (value != present) variants.push_back({{option.name, value}});
    }
  }
  if (variants.size() > most_variants) refuse_size();
  axes = std::move(all);
  return variants;
}

Rules with_variant(Rules rules, const Variant& variant) {
  for (const auto& [name, value] : variant) rules.set(name, value);
  return rules;
}

std::string variant_text(const Variant& variant) {
  std::string text;
  for (const auto& [name, value] : variant)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  return text;
}

}  // namespace solve::tools
