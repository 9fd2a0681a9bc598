// JSON as people write it: with comments (//, /* */ and #), trailing commas, keys in any letter
// case, and numbers typed as strings. Every complaint names the file, the line and the path.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/error.hpp"

namespace solve::tools {

struct DocumentValue;

/// One value. It keeps its document alive. Each reader throws InputError if the value is of
/// another kind.
class Node {
 public:
  explicit Node(std::shared_ptr<const DocumentValue> value) : value_(std::move(value)) {}

  bool is_object() const;
  bool is_array() const;
  bool is_null() const;

  /// For a member of an object: its key, trimmed and in lower case.
  const std::string& key() const;
  /// Refuses any other key, and names the nearest of these.
  void allow_keys(const std::vector<std::string>& keys) const;
  /// A member that is null counts as absent.
  std::optional<Node> find(std::string_view key) const;
  Node at(std::string_view key) const;
  /// The values of an object, in the order written. Each knows its key().
  std::vector<Node> members() const;
  std::vector<Node> items() const;

  /// A string, or a number or truth value as it was written.
  const std::string& text() const;
  std::int64_t integer(std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  double real() const;
  /// Also "yes" and "no", and 1 and 0.
  bool boolean() const;

  /// "round.json, line 7, bots.red.pool[2]".
  std::string place() const;
  /// What the document was called when it was read: its path, if it has one.
  const std::string& file_name() const;
  [[noreturn]] void fail(std::string_view message) const;

 private:
  std::vector<Node> children() const;

  std::shared_ptr<const DocumentValue> value_;
};

/// Gives an InputError from `work` the place of the node that caused it.
template <class Work>
auto at_place(const Node& node, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

/// A whole file, which is also its outermost value.
class Document : public Node {
 public:
  static constexpr std::size_t max_bytes = 1 << 20;
  static constexpr std::size_t max_depth = 32;

  /// `text` is UTF-8, and `name` is what messages call it. Refuses an empty text, a key given
  /// twice in any letter case, and what passes the limits above.
  static Document parse(std::string_view text, const std::string& name);
  /// "-" is standard input. The encodings are those of text_file.hpp.
  static Document read(const std::string& path);

  Node root() const { return *this; }

 private:
  using Node::Node;
};

}  // namespace solve::tools
