#include "tools/format/json.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

bool holds_no_object(const Json& json) {
  return std::ranges::all_of(json, [](const Json& part) {
    return part.is_primitive() || (part.is_array() && holds_no_object(part));
  });
}

void write_readable(const Json& json, int depth, std::string& out) {
  if (json.is_primitive()) {
    out += compact_json(json);
    return;
  }
  const bool one_line = json.empty() || (depth > 0 && holds_no_object(json));
  const auto new_line = [&](int level) { return '\n' + std::string(2 * level, ' '); };
  out += json.is_array() ? '[' : '{';
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (item != json.begin()) out += one_line ? ", " : ",";
    if (!one_line) out += new_line(depth + 1);
    if (json.is_object()) out += compact_json(item.key()) + ": ";
    write_readable(*item, depth + 1, out);
  }
  if (!one_line) out += new_line(depth);
  out += json.is_array() ? ']' : '}';
}

constexpr int result_schema = 1;

}  // namespace

Json new_result() { return {{"schema", result_schema}, {"game", nullptr}, {"rules", nullptr}}; }

Json new_result(const GameInfo& game, const Rules& rules) {
  return {{"schema", result_schema}, {"game", game.name}, {"rules", rules_json(rules)}};
}

void put_engine(Json& result, std::string_view engine, bool complete) {
  result["engine"] = engine;
  result["complete"] = complete;
}

Json option_value_json(const Option& option, const std::string& text) {
  const auto number = option.numbers ? parse_integer(text) : std::nullopt;
  return number ? Json(*number) : Json(text);
}

Json rules_json(const Rules& rules) {
  Json json = Json::object();
  for (const Option& option : rules.options())
    json[option.name] = option_value_json(option, rules.text(option.name));
  return json;
}

Json options_json(const Rules& rules) {
  Json options = Json::array();
  for (const Option& option : rules.options()) {
    Json& json = options.emplace_back(Json{{"name", option.name},
                                           {"default", option_value_json(option, option.fallback)},
                                           {"words", option.words}});
    if (option.numbers)
      json["numbers"] = {{"least", option.numbers->least}, {"most", option.numbers->most}};
    json["values"] = option.values();
    json["help"] = option.help;
    json["meaning"] = meaning_of(option, rules);
  }
  return options;
}

Json count_json(Uint128 count) {
  if (count <= bit<Uint128>(53)) return static_cast<std::uint64_t>(count);
  return fmt::format("{}", count);
}

void put_verdict(Json& object, const Verdict& verdict) {
  const auto value = verdict.value();
  object["value"] = value ? name_of(*value) : "unknown";
  object["distance"] = verdict.distance ? Json(*verdict.distance) : Json();
  if (verdict.margin) object["margin"] = *verdict.margin;
  if (value) return;
  object["no_result_within"] = verdict.no_result_within.value_or(0);
  if (verdict.at_least == Value::draw) object["at_least"] = "draw";
  if (verdict.at_most == Value::draw) object["at_most"] = "draw";
}

Json estimate_json(const Estimate& estimate) {
  return {{"estimate", estimate.estimate},
          {"low", estimate.low},
          {"high", estimate.high},
          {"confidence", confidence_level},
          {"samples", estimate.samples}};
}

std::string compact_json(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string readable_json(const Json& json) {
  std::string out;
  write_readable(json, 0, out);
  return out + '\n';
}

}  // namespace solve::tools
