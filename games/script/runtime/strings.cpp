#include "games/script/runtime/strings.hpp"

#include <algorithm>
#include <cmath>

namespace solve::script {

Strings::Strings(Interpreter& interpreter, const std::vector<std::string>& constants)
    : interpreter_(interpreter), constants_(constants) {
  reset();
}

void Strings::reset() {
  texts_.clear();
  label_parts_.clear();
  numbers_.clear();
  calls_.clear();
  for (const std::string& text : constants_) interned(text);
  made_bytes_ = 0;
}

Tagged Strings::interned(const std::string& text) {
  constexpr std::size_t bytes_beside_text = 128;
  if (const auto found = numbers_.find(text); found != numbers_.end()) {
    return TAGGED(string_tag, found->second);
  }
  // Until it is whole, so that a lack of memory half way leads to a reset.
  const std::size_t earlier_bytes = std::exchange(made_bytes_, most_made_bytes);
  numbers_.emplace(text, texts_.size());
  texts_.push_back(text);
  label_parts_.push_back(label_part(text));
  made_bytes_ = earlier_bytes + 2 * text.size() + bytes_beside_text;
  return TAGGED(string_tag, texts_.size() - 1);
}

std::optional<int> Strings::work_out(Context& context, Call& call) {
  if (made_bytes_ >= most_made_bytes) return obstacle_memory;
  std::vector<PlainValue> given(call.argument_count);
  for (std::size_t index = 0; index < given.size(); ++index) {
    const Tagged argument = call.arguments[index];
    if (tag_of(argument) <= float_tag) {
      given[index] = real_of(argument);
    } else if (tag_of(argument) == string_tag) {
      given[index] = texts_[static_cast<std::uint32_t>(argument)];
    } else if (tag_of(argument) != plain_tag) {
      return obstacle_pattern;
    } else if (argument != TAGGED_NIL) {
      given[index] = argument == TAGGED_TRUE;
    }
  }
  const std::vector<PlainValue> results = interpreter_.call_pure(call.function, given);
  if (results.size() > most_pure_results) return obstacle_many_values;
  call.result_count = results.size();
  call.results.fill(TAGGED_NIL);
  for (std::size_t index = 0; index < results.size(); ++index) {
    Tagged& result = call.results[index];
    if (const auto* text = std::get_if<std::string>(&results[index])) {
      result = interned(*text);
      context.strings = label_parts();
    } else if (const auto* number = std::get_if<double>(&results[index])) {
      result = tagged_number(*number);
      if (result == TAGGED_FAILURE) return obstacle_large_number;
      if (result == 0 && std::signbit(*number)) {
        context.has_negative_zero = 1;
        // No later call matches, since each must note that sign.
        call.function = 0;
      }
    } else if (const auto* truth = std::get_if<bool>(&results[index])) {
      result = *truth ? TAGGED_TRUE : TAGGED_FALSE;
    }
  }
  return std::nullopt;
}

Tagged Strings::call_pure(Context& context, int function, std::span<const Tagged> arguments) {
  constexpr int place_bits = 11;
  std::uint64_t hash = function;
  for (const Tagged argument : arguments) {
    hash = (hash + argument + (argument >> 40)) * 0x9E3779B97F4A7C15U;
    if (argument == 0 && context.has_negative_zero != 0) {
      context.obstacle = obstacle_large_number;
      return TAGGED_FAILURE;
    }
  }
  if (calls_.empty()) calls_.resize(1 << place_bits);
  Call& known = calls_[hash >> (64 - place_bits)];
  bool is_known = known.function == function && known.argument_count == arguments.size();
  for (std::size_t index = 0; is_known && index < arguments.size(); ++index) {
    is_known = known.arguments[index] == arguments[index];
  }
  if (!is_known) {
    Call call{function, static_cast<std::uint16_t>(arguments.size())};
    std::ranges::copy(arguments, call.arguments.begin());
    if (const auto obstacle = work_out(context, call)) {
      context.obstacle = *obstacle;
      return TAGGED_FAILURE;
    }
    known = call;
  }
  context.count = known.result_count;
  std::copy(known.results.begin() + 1, known.results.end(), &context.results[2]);
  return known.results[0];
}

}  // namespace solve::script
