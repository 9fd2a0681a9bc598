#include "tools/input/document.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/input/document_value.hpp"

namespace solve::tools {
namespace {

using Kind = DocumentValue::Kind;

[[noreturn]] void mismatch(const DocumentValue& value, std::string_view wanted) {
  const std::string found = value.kind == Kind::scalar  ? in_quotes(value.text)
                            : value.kind == Kind::array ? "a list"
                            : value.kind == Kind::null  ? "null"
                                                        : "an object";
  throw InputError(fmt::format("{}: expected {}, but found {}", value.place(), wanted, found));
}

bool is_plain_name(std::string_view key) {
  return !key.empty() && key.size() <= 64 &&
         key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

}  // namespace

std::string DocumentValue::place() const {
  std::string path;
  const DocumentValue* value = this;
  for (; value->parent != nullptr; value = value->parent) {
    const std::string& name = value->label;
    path.insert(0, value->parent->kind == Kind::array
                       ? fmt::format("[{}]", name)
                       : '.' + (is_plain_name(name) ? name : in_quotes(name)));
  }
  if (path.starts_with('.')) path.erase(0, 1);
  return fmt::format("{}, line {}{}{}", value->label, line, path.empty() ? "" : ", ", path);
}

bool Node::is_object() const { return value_->kind == Kind::object; }
bool Node::is_array() const { return value_->kind == Kind::array; }
bool Node::is_null() const { return value_->kind == Kind::null; }

const std::string& Node::key() const { return value_->label; }

void Node::allow_keys(const std::vector<std::string>& keys) const {
  for (const Node& member : members()) {
    if (std::ranges::find(keys, member.key(), lower_case) == keys.end()) {
      member.fail(unknown_name("key", member.key(), keys));
    }
  }
}

std::optional<Node> Node::find(std::string_view key) const {
  const std::string wanted = lower_case(key);
  for (const Node& member : members()) {
    if (member.key() == wanted && !member.is_null()) return member;
  }
  return std::nullopt;
}

Node Node::at(std::string_view key) const {
  if (auto member = find(key)) return *member;
  fail(fmt::format("'{}' is missing", key));
}

std::vector<Node> Node::members() const {
  if (!is_object()) mismatch(*value_, "an object in { }");
  return children();
}

std::vector<Node> Node::items() const {
  if (!is_array()) mismatch(*value_, "a list in [ ]");
  return children();
}

std::vector<Node> Node::children() const {
  std::vector<Node> nodes;
  nodes.reserve(value_->children.size());
  for (const auto& child : value_->children) {
    nodes.emplace_back(std::shared_ptr<const DocumentValue>(value_, child.get()));
  }
  return nodes;
}

const std::string& Node::text() const {
  if (value_->kind != Kind::scalar) mismatch(*value_, "text");
  return value_->text;
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most) const {
  auto number = parse_integer(value_->text);
  // Many programs write 2 as 2.0.
  const auto as_real = parse_real(value_->text);
  if (!number && as_real && std::abs(*as_real) < 0x1p53 && *as_real == std::floor(*as_real)) {
    number = static_cast<std::int64_t>(*as_real);
  }
  if (!number) mismatch(*value_, "a whole number");
  if (*number < least || *number > most) {
    mismatch(*value_, fmt::format("a number from {} to {}", least, most));
  }
  return *number;
}

double Node::real() const {
  const auto number = parse_real(value_->text);
  if (!number) mismatch(*value_, "a number");
  return *number;
}

bool Node::boolean() const {
  const std::string word = lower_case(trimmed(value_->text));
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  mismatch(*value_, "true or false");
}

std::string Node::place() const { return value_->place(); }

const std::string& Node::file_name() const {
  const DocumentValue* outermost = value_.get();
  while (outermost->parent != nullptr) outermost = outermost->parent;
  return outermost->label;
}

void Node::fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}", place(), message));
}

}  // namespace solve::tools
