#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solver/error.hpp"
#include "solver/rules.hpp"

namespace solve::script {

/// A mistake in a game file.
class FaultyFile : public InputError {
 public:
  using InputError::InputError;
};

/// The text of a game file.
class Source {
 public:
  static constexpr std::size_t most_bytes = 256 << 10;

  /// The path is for names and messages. Line ends of any kind give the same text and digest.
  Source(std::string path, std::string_view text);

  const std::string& text() const { return text_; }
  std::uint64_t digest() const { return digest_; }

  /// All but the options. The opening comment gives "Title: summary", and then the rules.
  GameInfo heading() const;

  /// "PATH:LINE: MESSAGE", then that line of the file and the details. Line 0 is no line.
  FaultyFile fault(int line, std::string_view message, std::string_view details = {}) const;

 private:
  std::string path_;
  std::string text_;
  std::uint64_t digest_;
};

}  // namespace solve::script
