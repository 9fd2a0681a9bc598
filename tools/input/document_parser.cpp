// Text to Document: a pass that blanks what strict JSON forbids, then nlohmann's SAX parser.
#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/input/document.hpp"
#include "tools/input/document_value.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {
namespace {

using Kind = DocumentValue::Kind;

std::string with_line_feeds(std::string_view text) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) out += text[i] == '\r' ? '\n' : text[i];
  }
  return out;
}

[[noreturn]] void fail_at(std::string_view text, std::size_t offset, const std::string& name,
                          std::string_view message) {
  const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
  throw InputError(fmt::format("{}, line {}: {}", name, line, message));
}

/// The length of the string literal at the start of `rest`, or all of it if that never ends.
std::size_t string_length(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return std::min(end + 1, rest.size());
}

/// Blanks comments, Markdown fences, trailing commas and odd spaces. Lines keep their numbers.
std::string strict_form(std::string_view loose, const std::string& name) {
  std::string text = with_line_feeds(loose);
  char previous = '[';
  std::size_t open_comma = std::string::npos;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    std::size_t blank = 0;
    if (rest.starts_with("//") || rest.starts_with('#') || rest.starts_with("```")) {
      blank = std::min(rest.find('\n'), rest.size());
    } else if (rest.starts_with("/*")) {
      const std::size_t end = rest.find("*/", 2);
      if (end == std::string_view::npos) fail_at(text, at, name, "this comment has no closing */");
      blank = end + 2;
    } else if (rest.starts_with("“") || rest.starts_with("”") || rest.starts_with('\'')) {
      fail_at(text, at, name, "JSON needs straight double quotes (\")");
    } else if (rest.starts_with("\xEF\xBB\xBF")) {
      blank = 3;
    } else {
      const std::string_view head = rest.substr(0, 3);
      const std::string_view solid = trimmed(head);
      blank = solid.empty() ? head.size() : solid.data() - head.data();
    }
    for (const std::size_t end = at + blank; at < end; ++at) {
      if (text[at] != '\n') text[at] = ' ';
    }
    if (blank > 0) continue;
    const char letter = text[at];
    if ((letter == ']' || letter == '}') && open_comma != std::string::npos) text[open_comma] = ' ';
    open_comma = letter == ',' && previous != '[' && previous != '{' ? at : std::string::npos;
    previous = letter;
    at += letter == '"' ? string_length(rest) : 1;
  }
  if (const std::size_t at = first_non_text(text); at != std::string::npos) {
    fail_at(text, at, name, not_text);
  }
  return text;
}

/// Feeds the parser and notes the line of the last token, which SAX events do not carry.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  std::string_view::iterator at{};
  std::size_t* token_line = nullptr;
  std::size_t line = 1;

  reference operator*() const { return *at; }
  Cursor& operator++() {
    if (*at == '\n') ++line;
    if (static_cast<unsigned char>(*at) > ' ') *token_line = line;
    ++at;
    return *this;
  }
  bool operator==(const Cursor& other) const { return at == other.at; }
};

class Builder final : public nlohmann::json::json_sax_t {
 public:
  static std::shared_ptr<DocumentValue> build(std::string_view text, const std::string& name) {
    Builder builder;
    builder.root_->label = name;
    nlohmann::json::sax_parse(Cursor{text.begin(), &builder.line_}, Cursor{text.end()}, &builder);
    return builder.root_;
  }

  bool null() override { return add(Kind::null); }
  bool boolean(bool truth) override { return add(Kind::scalar, truth ? "true" : "false"); }
  bool number_integer(std::int64_t number) override { return add_number(number); }
  bool number_unsigned(std::uint64_t number) override { return add_number(number); }
  bool number_float(double /*number*/, const std::string& text) override {
    return add(Kind::scalar, text);
  }
  bool string(std::string& text) override { return add(Kind::scalar, text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return add(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return add(Kind::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& text) override {
    const DocumentValue& member = new_child(lower_case(trimmed(text)));
    if (!open_.back().keys.insert(member.label).second) {
      throw InputError(fmt::format("{}: duplicate key {}", member.place(), in_quotes(text)));
    }
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& token,
                   const nlohmann::json::exception& error) override {
    // The library's message opens with its own codes, and quotes the token at any length.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash == std::string_view::npos ? "number out of range" : cause.substr(dash + 3);
    const std::size_t quote = cause.find("; last read");
    const std::string where = quote == std::string_view::npos ? "" : " at " + in_quotes(token);
    throw InputError(fmt::format("{}, line {}: not valid JSON: {}{}", root_->label, line_,
                                 cause.substr(0, quote), where));
  }

 private:
  struct Open {
    DocumentValue* value;
    std::set<std::string> keys{};
  };

  DocumentValue& new_child(std::string label) {
    DocumentValue* parent = open_.back().value;
    DocumentValue& child = *parent->children.emplace_back(std::make_unique<DocumentValue>());
    child.parent = parent;
    child.label = std::move(label);
    child.line = line_;
    return child;
  }

  DocumentValue& next_value() {
    if (open_.empty()) {
      root_->line = line_;
      return *root_;
    }
    const DocumentValue& parent = *open_.back().value;
    if (parent.kind == Kind::object) return *parent.children.back();
    return new_child(std::to_string(parent.children.size()));
  }

  template <class Number>
  bool add_number(Number number) {
    return add(Kind::scalar, std::to_string(number));
  }

  bool add(Kind kind, std::string text = {}) {
    DocumentValue& value = next_value();
    value.kind = kind;
    value.text = std::move(text);
    if (kind == Kind::array || kind == Kind::object) open_.push_back({&value});
    if (open_.size() > Document::max_depth) {
      throw InputError(fmt::format("{}, line {}: nested deeper than the limit of {} levels",
                                   root_->label, line_, Document::max_depth));
    }
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::shared_ptr<DocumentValue> root_ = std::make_shared<DocumentValue>();
  std::vector<Open> open_;
  std::size_t line_ = 1;
};

}  // namespace

Document Document::parse(std::string_view text, const std::string& name) {
  if (text.size() > max_bytes) {
    throw InputError(fmt::format("{} is larger than the limit of {}", name, in_bytes(max_bytes)));
  }
  const std::string strict = strict_form(text, name);
  if (trimmed(strict).empty()) throw InputError(name + " is empty");
  return Document(Builder::build(strict, name));
}

Document Document::read(const std::string& path) {
  return parse(read_text_file(path, max_bytes), input_name(path));
}

}  // namespace solve::tools
