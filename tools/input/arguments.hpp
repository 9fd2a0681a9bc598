// Flags other than rule options. Each is declared once, as data, by the action that reads it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace solve::tools {

struct Flag {
  /// Without the dashes.
  std::string name;
  /// What help calls its value, such as "FILE". Empty for a switch.
  std::string value;
  std::string help;
  /// If not empty, the only values that it takes, in any letter case.
  std::vector<std::string> choices{};
  bool repeats = false;
  /// A one-letter form, if it has one.
  char letter = 0;
  /// The action writes this FILE, so it may be neither an input nor another output.
  bool writes = false;
  /// It has an effect only beside one of these flags, and is refused without.
  std::vector<std::string> needs{};
  /// It has no effect beside any of these flags, and is refused there.
  std::vector<std::string> excludes{};

  /// The flag whose FILE this one may write anew, once the action has checked what it holds.
  std::string may_update{};
  /// For a flag that is newer than game files: a file's own option of this name takes its place.
  bool yields = false;

  bool names_a_file() const { return value == "FILE"; }
};

using Flags = std::vector<Flag>;

Flags operator+(Flags some, const Flags& others);

/// "HELP (default: VALUE)", so that help cannot drift from the value that is used.
template <class Default>
std::string with_default(std::string_view help, const Default& value) {
  return fmt::format("{} (default: {})", help, value);
}

/// The values given to flags. The readers throw InputError, naming the flag.
class Arguments {
 public:
  void add(const Flag& flag, std::string_view value);
  void remove(const std::string& name);

  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  std::vector<std::string> texts(const std::string& name) const;
  /// Every value split at commas, trimmed and in lower case.
  std::vector<std::string> list(const std::string& name) const;
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least,
                                      std::int64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// The flags given that name a file.
  const Flags& file_flags() const { return file_flags_; }

 private:
  std::map<std::string, std::vector<std::string>> values_;
  Flags file_flags_;
};

}  // namespace solve::tools
