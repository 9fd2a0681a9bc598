// The tree behind a Document, shared by its parser and its readers.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace solve::tools {

struct DocumentValue {
  enum class Kind { null, scalar, array, object };

  Kind kind = Kind::null;
  /// Null for the outermost value.
  const DocumentValue* parent = nullptr;
  /// The key in an object, the index in an array, or the file's name for the outermost value.
  std::string label;
  std::size_t line = 0;
  std::string text;
  std::vector<std::unique_ptr<DocumentValue>> children;

  std::string place() const;
};

}  // namespace solve::tools
