#pragma once

#include <optional>
#include <string>

#include "solver/model/any_game.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {

/// What is solved: all that another process needs to set up the same solve.
struct TableSubject : GameIdentity {
  /// Throws DamagedTable.
  static TableSubject parse(std::string_view text);
  std::string text() const;

  /// Takes the table's rules. Throws InputError where `given` was set otherwise.
  void imply_rules(const GameInfo& info, Rules& given) const;

  /// The position that was solved.
  std::string root;
  Storage storage = Storage::dense;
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
