// Runs compiled rules on one thread.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "games/script/compiler.hpp"
#include "games/script/description.hpp"
#include "games/script/runtime/strings.hpp"

namespace solve::script {

class Executor final : public TickListener {
 public:
  /// All three must outlive this object.
  Executor(const CompiledRules& rules, Interpreter& interpreter, const Description& description);

  /// As Interpreter::answer. Returns false if the position is left to the interpreter.
  bool answer(const std::uint64_t* position, unsigned asked, MoveList& moves, Ending& ending);

  /// Why the latest position was left to the interpreter, and the line of the file, or 0.
  int obstacle() const { return context_->obstacle; }
  int line() const { return context_->line; }
  /// The line at the latest tick, for a profile.
  int sampled_line = 0;

 private:
  void on_tick() override;
  /// Makes the memory so many words long, and puts the constants in it. False if they do not fit.
  bool set_memory(std::uint32_t words);
  /// Makes room, if that is what the code lacked.
  bool has_made_room(MoveList& moves);
  /// Context::add_name. It must write what moves.name in library/moves.lua does.
  Tagged add_name(std::span<const Tagged> parts);
  /// A cell, or with no board a number or a string.
  bool append_cell(std::string& name, Tagged cell);

  const CompiledRules& rules_;
  const Description& description_;
  Strings strings_;
  std::vector<LabelPart> cell_names_;
  std::size_t stride_;
  std::vector<Tagged> storage_;
  Context* context_ = nullptr;
  MoveList* moves_ = nullptr;
  std::uint64_t first_tick_ = 0;
};

}  // namespace solve::script
