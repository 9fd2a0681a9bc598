#include "games/script/interpreter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>

#include <lua.hpp>

#include "solver/base/embedded.hpp"
#include "solver/base/memory.hpp"
#include "solver/text.hpp"

namespace solve {

// The build writes it from library/.
const EmbeddedFiles& board_library();

}  // namespace solve

namespace solve::script {
namespace {

/// A batch takes no further position once it has this many moves.
constexpr int batch_moves = 2048;
/// A position of so few steps never makes the host read its clock.
constexpr int free_steps = 20'000;
constexpr int steps_between_questions = 500;
constexpr int most_printed_lines = 1000;

/// What stays at the bottom of the Lua stack.
enum StackSlot : std::uint8_t { main_slot = 1, explain_slot, answer_batch_slot };

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

int push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.empty() ? "" : text.data(), text.size());
  return 1;
}

}  // namespace

/// The module "host", through which the library reaches C++.
struct Host {
  /// Sets up a new state. Its argument is the interpreter.
  static int open(lua_State* lua) {
    Interpreter& self = *static_cast<Interpreter*>(lua_touserdata(lua, 1));
    luaL_openlibs(lua);
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "preload");
    for (const auto& [name, text] : board_library()) {
      if (luaL_loadbuffer(lua, text.data(), text.size(), "=library") != 0) return lua_error(lua);
      lua_setfield(lua, -2, std::string(name).c_str());
    }
    lua_getfield(lua, -2, "loaded");
    lua_newtable(lua);
    for (const auto& [name, function] : {std::pair{"in_quotes", &quote},
                                         {"unknown_name", &suggest},
                                         {"print", &print},
                                         {"objection", &objection},
                                         {"make_room", &make_room}}) {
      lua_pushlightuserdata(lua, &self);
      lua_pushcclosure(lua, function, 1);
      lua_setfield(lua, -2, name);
    }
    for (const auto& [name, number] : {std::pair{"most_moves", Interpreter::most_moves},
                                       {"batch_moves", batch_moves},
                                       {"free_steps", free_steps}}) {
      lua_pushinteger(lua, number);
      lua_setfield(lua, -2, name);
    }
    lua_pushlightuserdata(lua, &self.batch_);
    lua_setfield(lua, -2, "batch");
    lua_setfield(lua, -2, "host");
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "main");
    lua_call(lua, 1, 1);
    return 1;
  }

  static Interpreter& interpreter(lua_State* lua) {
    return *static_cast<Interpreter*>(lua_touserdata(lua, lua_upvalueindex(1)));
  }

  static int quote(lua_State* lua) { return push_text(lua, in_quotes(text_at(lua, 1))); }

  static int suggest(lua_State* lua) {
    std::vector<std::string> names;
    for (const Datum& name : Datum::from(lua).items) names.push_back(name.text);
    return push_text(lua, unknown_name(text_at(lua, 1), text_at(lua, 2), names));
  }

  static int print(lua_State* lua) {
    constexpr std::size_t longest_line = 1000;
    static std::atomic<std::uint64_t> lines = 0;
    const std::uint64_t earlier = lines++;
    if (earlier < most_printed_lines) {
      std::fputs((printable(text_at(lua, 1).substr(0, longest_line)) + '\n').c_str(), stderr);
    } else if (earlier == most_printed_lines) {
      std::fputs("(the file's further prints are left out)\n", stderr);
    }
    return 0;
  }

  static int objection(lua_State* lua) {
    Interpreter& self = interpreter(lua);
    self.batch_.steps_left = steps_between_questions;
    const auto reason =
        self.warden_.objection(self.calls_ * Interpreter::most_positions + self.batch_.at);
    return reason ? push_text(lua, *reason) : 0;
  }

  static int make_room(lua_State* lua) {
    Interpreter& self = interpreter(lua);
    self.make_room(2 * self.labels_.size());
    return 0;
  }
};

Interpreter::Interpreter()
    : lua_(lua_newstate(Warden::reallocate, &warden_), lua_close), answers_(most_positions) {
  if (!lua_) throw MemoryLimitReached();
  lua_State* lua = lua_.get();
  batch_.answers = answers_.data();
  make_room(1);
  lua_pushcfunction(lua, Host::open);
  lua_pushlightuserdata(lua, this);
  if (lua_pcall(lua, 1, 1, 0) != 0) {
    if (const auto stop = warden_.take_stop()) std::rethrow_exception(stop);
    throw std::logic_error("the board library does not load: " + Datum::from(lua).text);
  }
  lua_getfield(lua, main_slot, "explain");
  lua_getfield(lua, main_slot, "answer_batch");
}

Interpreter::~Interpreter() = default;

void Interpreter::load(std::string_view source) {
  words_ = call("load", source).number;
  make_room(2 * batch_moves);
}

Datum Interpreter::call(const char* function, std::string_view text,
                        const std::uint64_t* position) {
  begin(position, 1, Wants::labels);
  // Even pushing a text allocates, which may fail only under Lua's protection.
  std::pair named(function, text);
  const lua_CFunction call_named = [](lua_State* lua) {
    const auto& [name, argument] = *static_cast<decltype(named)*>(lua_touserdata(lua, 2));
    lua_getfield(lua, 1, name);
    push_text(lua, argument);
    lua_call(lua, 1, 1);
    return 1;
  };
  lua_pushcfunction(lua_.get(), call_named);
  lua_pushvalue(lua_.get(), main_slot);
  lua_pushlightuserdata(lua_.get(), &named);
  run(2);
  return Datum::from(lua_.get());
}

std::span<const Answer> Interpreter::answer(const std::uint64_t* positions, std::size_t count,
                                            Wants wants) {
  begin(positions, std::min(count, most_positions), wants);
  lua_pushvalue(lua_.get(), answer_batch_slot);
  run(0);
  return std::span(answers_).first(batch_.at);
}

void Interpreter::begin(const std::uint64_t* positions, std::size_t count, Wants wants) {
  lua_settop(lua_.get(), answer_batch_slot);
  batch_.positions = positions;
  batch_.count = static_cast<std::int32_t>(count);
  batch_.at = batch_.made = batch_.line = 0;
  batch_.wants = wants;
  batch_.steps_left = free_steps;
  ++calls_;
}

void Interpreter::run(int arguments) {
  lua_State* lua = lua_.get();
  const int status = lua_pcall(lua, arguments, 1, explain_slot);
  if (status == 0) {
    if (const auto stop = warden_.take_stop()) std::rethrow_exception(stop);
    return;
  }
  const Datum error = Datum::from(lua);
  // What the failed call held may be all the memory that there is.
  lua_gc(lua, LUA_GCCOLLECT, 0);
  const bool is_explained = error["message"].exists;
  if (!is_explained) {
    lua_pushvalue(lua, explain_slot);
    lua_pcall(lua, 0, 0, 0);
  }
  if (const auto stop = warden_.take_stop()) std::rethrow_exception(stop);
  // Nothing else in the host's functions throws.
  if (error.text == "C++ exception") throw MemoryLimitReached();
  Objection objection(is_explained ? error["message"].text
                      : status == LUA_ERRMEM
                          ? Warden::memory_objection()
                          : "functions call each other too deeply, perhaps without end");
  objection.line = error["line"].exists ? error["line"].number : batch_.line;
  objection.move = error["move"].text;
  objection.at = batch_.at;
  throw objection;
}

void Interpreter::make_room(std::size_t moves) {
  successors_.resize(moves * words_);
  batch_.successors = successors_.data();
  labels_.resize(moves);
  batch_.labels = labels_.data();
  batch_.room = static_cast<std::int32_t>(moves);
}

}  // namespace solve::script
