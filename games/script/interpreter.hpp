// One Lua state with the library and a game file in it, and with LuaJIT's own compiler off. Only
// the thread that made it may use it.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "games/script/datum.hpp"
#include "games/script/limiter.hpp"
#include "games/script/move_list.hpp"
#include "solver/rules.hpp"

namespace solve::script {

/// An error that was raised in Lua.
struct ScriptError : std::runtime_error {
  using std::runtime_error::runtime_error;

  /// Of the game file. 0 if it is about no line.
  int line = 0;
  /// The name of the move that was being made, if that is known.
  std::string move;
};

using PlainValue = std::variant<std::monostate, bool, double, std::string>;

/// Each method throws ScriptError, or ResourceError or std::bad_alloc at the run's own limits.
class Interpreter {
 public:
  /// Runs the file. Both arguments must outlive the interpreter.
  Interpreter(std::string_view source, const Rules& rules, std::stop_token cancelled = {});
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  /// Calls a function of library/main.lua.
  Datum call(const char* function, std::string_view text = {},
             const std::uint64_t* position = nullptr);
  /// Runs the hooks that `asked` names (runtime/context.h), and replaces `moves`.
  Ending answer(const std::uint64_t* position, unsigned asked, MoveList& moves);
  /// Calls one of standard.pure in library/standard.lua.
  std::vector<PlainValue> call_pure(int function, std::span<const PlainValue> arguments);

  /// A position has 1, 2 or 8 words.
  const std::vector<std::uint64_t>& start() const { return start_; }
  /// From the list of 32-bit words that the library gives.
  std::vector<std::uint64_t> position_in(const Datum& halves) const;
  Limiter& limiter() { return limiter_; }

 private:
  friend struct Host;

  void load();
  /// Runs `work(lua)` under Lua's protection and the limits. It leaves its results on the stack.
  template <class Work>
  void run(const Work& work, int most_seconds = Limiter::most_seconds_for_a_position);
  [[noreturn]] void throw_error();
  void give(lua_State* lua, const std::uint64_t* position) const;

  std::string_view source_;
  const Rules& rules_;
  Limiter limiter_;
  /// Null after a request for memory that could not be granted. The file is then loaded again.
  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
  std::vector<std::uint64_t> start_;
  int halves_ = 0;
  MoveList* moves_ = nullptr;
};

}  // namespace solve::script
