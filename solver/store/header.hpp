#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/retrograde/space.hpp"

namespace solve {

/// What is solved: all that another process needs to set up the same job.
struct TableSubject {
  /// Throws DamagedTable.
  static TableSubject parse(std::string_view text);
  std::string text() const;

  /// Takes the table's rules. Throws InputError where `given` was set otherwise.
  void imply_rules(const GameInfo& info, Rules& given) const;

  std::string game;
  std::vector<std::pair<std::string, std::string>> rules;
  /// The position that was solved.
  std::string root;
  Storage storage = Storage::dense;
  /// The digest of the text of a game that is defined at run time.
  std::optional<std::uint64_t> source{};
};

/// What a table file says it holds, as lines of "key=value". docs/formats.md has the format.
struct TableHeader : TableSubject {
  static constexpr std::uint32_t most_bytes = 1 << 16;
  static constexpr std::uint32_t largest_block = 1 << 20;

  /// Throws DamagedTable.
  static TableHeader parse(std::string_view text);
  std::string text() const;

  Scope scope = Scope::all;
  CellFormat cells = CellFormat::wide;
  std::uint32_t encoding = 0;
  /// 0 in dense storage, which stores no key.
  std::uint32_t key_bytes = 0;
  /// Before compression.
  std::uint32_t block_bytes = 0;
  std::uint32_t stored_tiers = 0;
  /// Only if every tier is stored.
  std::optional<Counts> counts{};
};

}  // namespace solve
