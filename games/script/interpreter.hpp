// One Lua state with the board library in it. One thread uses it at a time.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "games/script/batch.hpp"
#include "games/script/datum.hpp"
#include "games/script/warden.hpp"
#include "solver/game.hpp"

namespace solve::script {

/// An error that was raised in Lua.
struct Objection : std::runtime_error {
  using std::runtime_error::runtime_error;

  /// Of the game file. 0 if it is about no line.
  int line = 0;
  /// The name of the move that was being made, if that is known.
  std::string move;
  /// The position of the batch that was being answered.
  std::size_t at = 0;
};

class Interpreter {
 public:
  static constexpr int most_moves = 100'000;
  static constexpr std::size_t most_positions = 256;

  Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  /// These three throw Objection, or ResourceError or std::bad_alloc at the run's own limits.
  ///
  /// Runs a game file. Its start is then the first successor.
  void load(std::string_view source);
  /// Calls a function of library/main.lua.
  Datum call(const char* function, std::string_view text = {},
             const std::uint64_t* position = nullptr);
  /// Answers the first few of `count` positions, and returns how many.
  std::span<const Answer> answer(const std::uint64_t* positions, std::size_t count, Wants wants);

  /// The 64-bit words of a position: 1, 2 or 8.
  std::size_t words() const { return words_; }
  /// Until the next call.
  const std::uint64_t* successors() const { return successors_.data(); }
  const Label* labels() const { return labels_.data(); }

 private:
  friend struct Host;

  /// Calls the function that lies under its arguments, and leaves one result.
  void run(int arguments);
  void begin(const std::uint64_t* positions, std::size_t count, Wants wants);
  void make_room(std::size_t moves);

  Batch batch_{};
  Warden warden_{batch_.steps_left};
  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
  std::size_t words_ = max_position_bytes / 8;
  std::vector<Answer> answers_;
  std::vector<std::uint64_t> successors_;
  std::vector<Label> labels_;
  std::uint64_t calls_ = 0;
};

}  // namespace solve::script
