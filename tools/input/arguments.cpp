#include "tools/input/arguments.hpp"

#include <algorithm>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {

Flags operator+(Flags some, const Flags& others) {
  some.insert(some.end(), others.begin(), others.end());
  return some;
}

void Arguments::add(const Flag& flag, std::string_view value) {
  if (has(flag.name) && !flag.repeats) {
    throw InputError(fmt::format("--{} is given twice", flag.name));
  }
  if (flag.names_a_file() && value.empty()) {
    throw InputError(fmt::format("the name of the '{}' file is empty", flag.name));
  }
  if (flag.names_a_file()) file_flags_.push_back(flag);
  if (flag.choices.empty()) {
    values_[flag.name].emplace_back(value);
    return;
  }
  const std::string choice = lower_case(trimmed(value));
  if (std::ranges::find(flag.choices, choice) == flag.choices.end()) {
    throw InputError(unknown_name(fmt::format("--{} value", flag.name), value, flag.choices));
  }
  values_[flag.name].push_back(choice);
}

void Arguments::remove(const std::string& name) {
  values_.erase(name);
  std::erase_if(file_flags_, [&](const Flag& flag) { return flag.name == name; });
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
}

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  std::vector<std::string> items;
  for (const std::string& value : texts(name)) {
    for (const std::string& item : split(value, ',')) items.push_back(lower_case(trimmed(item)));
  }
  return items;
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least,
                                               std::int64_t most) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto number = parse_integer(*given);
  if (number && *number >= least && *number <= most) return number;
  throw InputError(fmt::format("--{} takes a whole number from {} to {}, not {}", name, least, most,
                               in_quotes(*given)));
}

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto number = parse_real(*given);
  if (number && *number >= least && *number <= most) return number;
  throw InputError(fmt::format("--{} takes a number from {} to {}, not {}", name, least, most,
                               in_quotes(*given)));
}

}  // namespace solve::tools
