#include "games/script/interpreter.hpp"

#include <atomic>
#include <cstdio>

#include <fmt/format.h>
#include <lua.hpp>

#include "solver/base/embedded.hpp"
#include "solver/base/memory.hpp"
#include "solver/text.hpp"

namespace solve {

// The build writes it from library/ and translator/.
const EmbeddedFiles& lua_modules();

}  // namespace solve

namespace solve::script {
namespace {

constexpr int most_printed_lines = 1000;

/// Places in Lua's registry, past those that Lua keeps for itself.
enum Registered : std::uint8_t { main_module = 10, explain_function, given_position };

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

int push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.empty() ? "" : text.data(), text.size());
  return 1;
}

void push_function(lua_State* lua, const char* name) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, main_module);
  lua_getfield(lua, -1, name);
  lua_remove(lua, -2);
}

}  // namespace

/// The module "host", through which the library reaches C++.
struct Host {
  static void open(lua_State* lua, Interpreter& self) {
    luaL_openlibs(lua);
    // Its compiler has given wrong results, and the translator takes its place.
    luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "preload");
    for (const auto& module : lua_modules()) {
      lua_pushcfunction(lua, load_module);
      lua_setfield(lua, -2, std::string(module.first).c_str());
    }
    lua_getfield(lua, -2, "loaded");
    lua_newtable(lua);
    for (const auto& [name, function] : {std::pair{"in_quotes", &quote},
                                         {"unknown_name", &suggest},
                                         {"print", &print},
                                         {"add_move", &add_move},
                                         {"tagged_number", &tagged}}) {
      lua_pushlightuserdata(lua, &self);
      lua_pushcclosure(lua, function, 1);
      lua_setfield(lua, -2, name);
    }
    for (const auto& [name, number] : {std::pair<const char*, int>{"most_moves", most_moves},
                                       {"asks_result", asks_result},
                                       {"asks_moves", asks_moves},
                                       {"asks_labels", asks_labels},
                                       {"asks_names", asks_names},
                                       {"asks_lead", asks_lead}}) {
      lua_pushinteger(lua, number);
      lua_setfield(lua, -2, name);
    }
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, given_position);
    lua_setfield(lua, -2, "position");
    lua_setfield(lua, -2, "host");
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "main");
    lua_call(lua, 1, 1);
    lua_getfield(lua, -1, "explain");
    lua_rawseti(lua, LUA_REGISTRYINDEX, explain_function);
    lua_rawseti(lua, LUA_REGISTRYINDEX, main_module);
  }

  static int load_module(lua_State* lua) {
    const std::string_view text = lua_modules().find(text_at(lua, 1))->second;
    if (luaL_loadbuffer(lua, text.data(), text.size(), "=library") != 0) return lua_error(lua);
    lua_call(lua, 0, 1);
    return 1;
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

  /// Takes the position's 32-bit words, whether the player moves again, and perhaps the text of the
  /// move's label, and then its name.
  static int add_move(lua_State* lua) {
    const auto& self = *static_cast<Interpreter*>(lua_touserdata(lua, lua_upvalueindex(1)));
    MoveList& moves = *self.moves_;
    const std::size_t words = self.start_.size();
    if (moves.size == moves.labels.size()) moves.grow(words);
    const std::uint32_t hash = lua_gettop(lua) > 2 ? label_part(text_at(lua, 3)).code : 0;
    if (lua_gettop(lua) > 3) moves.names.emplace_back(text_at(lua, 4));
    // A number is the label of a mark, in a game with chance.
    moves.labels[moves.size] =
        lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 2 * hash + lua_toboolean(lua, 2);
    std::uint64_t* successor = &moves.successors[moves.size++ * words];
    for (int half = 0; half < self.halves_; ++half) {
      lua_rawgeti(lua, 1, half + 1);
      const auto bits = static_cast<std::uint64_t>(lua_tointeger(lua, -1));
      successor[half / 2] = half % 2 == 0 ? bits : successor[half / 2] | bits << 32;
    }
    return 0;
  }

  /// A number's form in compiled code, in hexadecimal, if it has one.
  static int tagged(lua_State* lua) {
    const Tagged number = tagged_number(lua_tonumber(lua, 1));
    if (number == TAGGED_FAILURE) return 0;
    return push_text(lua, fmt::format("{:016x}", static_cast<std::uint64_t>(number)));
  }
};

Interpreter::Interpreter(std::string_view source, const Rules& rules, std::stop_token cancelled)
    : source_(source), rules_(rules), limiter_(std::move(cancelled)), lua_(nullptr, lua_close) {
  start_ticks();
  load();
}

Interpreter::~Interpreter() = default;

template <class Work>
void Interpreter::run(const Work& work, int most_seconds) {
  if (!lua_) load();
  lua_State* lua = lua_.get();
  std::jmp_buf escape;
  const Listening listening(limiter_);
  if (setjmp(escape) != 0) {
    limiter_.escape = nullptr;
    lua_.reset();
    if (const auto stop = limiter_.take_stop()) std::rethrow_exception(stop);
    ScriptError error(Limiter::memory_message());
    error.line = limiter_.line;
    throw error;
  }
  limiter_.escape = &escape;
  limiter_.begin_task(most_seconds);
  lua_settop(lua, 0);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, explain_function);
  lua_pushcfunction(lua, [](lua_State* own) {
    const Work& own_work = *static_cast<const Work*>(lua_touserdata(own, 1));
    lua_pop(own, 1);
    own_work(own);
    return lua_gettop(own);
  });
  lua_pushlightuserdata(lua, const_cast<Work*>(&work));
  const int status = lua_pcall(lua, 1, LUA_MULTRET, lua_isnil(lua, 1) ? 0 : 1);
  limiter_.escape = nullptr;
  if (status != 0) throw_error();
  if (const auto stop = limiter_.take_stop()) std::rethrow_exception(stop);
  lua_remove(lua, 1);
}

void Interpreter::throw_error() {
  lua_State* lua = lua_.get();
  const Datum raised = Datum::from(lua);
  const bool is_explained = raised["message"].exists;
  // The library has then not been put back in order.
  if (!is_explained) lua_.reset();
  if (const auto stop = limiter_.take_stop()) std::rethrow_exception(stop);
  // Nothing else in the host's functions throws.
  if (raised.text == "C++ exception") throw MemoryLimitReached();
  if (!is_explained && halves_ < 0) throw std::logic_error("the library fails: " + raised.text);
  ScriptError error(is_explained ? raised["message"].text
                                 : "functions call each other too deeply, perhaps without end");
  error.line = raised["line"].number;
  error.move = raised["move"].text;
  throw error;
}

void Interpreter::load() {
  lua_.reset(limiter_.open());
  halves_ = -1;
  run([&](lua_State* lua) { Host::open(lua, *this); });
  halves_ = 0;
  for (const std::string& name : rules_.names()) call("choose", name + ' ' + rules_.text(name));
  const Datum loaded = call("load", source_);
  const int bits = loaded["bits"].number;
  halves_ = (bits + 31) / 32;
  start_.resize(bits <= 64 ? 1 : bits <= 128 ? 2 : 8);
  start_ = position_in(loaded["start"]);
}

std::vector<std::uint64_t> Interpreter::position_in(const Datum& halves) const {
  std::vector<std::uint64_t> words(start_.size());
  for (int half = 0; half < halves_; ++half) {
    words[half / 2] |= std::uint64_t{static_cast<std::uint32_t>(halves.items[half].number)}
                       << 32 * (half % 2);
  }
  return words;
}

void Interpreter::give(lua_State* lua, const std::uint64_t* position) const {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, given_position);
  for (int half = 0; half < halves_; ++half) {
    lua_pushinteger(lua, static_cast<std::uint32_t>(position[half / 2] >> 32 * (half % 2)));
    lua_rawseti(lua, -2, half + 1);
  }
  lua_pop(lua, 1);
}

Datum Interpreter::call(const char* function, std::string_view text,
                        const std::uint64_t* position) {
  run(
      [&](lua_State* lua) {
        if (position != nullptr) give(lua, position);
        push_function(lua, function);
        push_text(lua, text);
        lua_call(lua, 1, 1);
      },
      position != nullptr ? Limiter::most_seconds_for_a_position : Limiter::most_seconds_to_load);
  return Datum::from(lua_.get());
}

Ending Interpreter::answer(const std::uint64_t* position, unsigned asked, MoveList& moves) {
  moves_ = &moves;
  moves.size = 0;
  moves.names.clear();
  run([&](lua_State* lua) {
    give(lua, position);
    push_function(lua, "answer");
    lua_pushinteger(lua, asked);
    lua_call(lua, 1, 3);
  });
  lua_State* lua = lua_.get();
  if ((asked & asks_reason) != 0)
    moves.reason = lua_type(lua, 3) == LUA_TSTRING ? text_at(lua, 3) : "";
  if (lua_isnil(lua, 1)) return {};
  return {static_cast<std::int32_t>(lua_tointeger(lua, 1)),
          static_cast<std::int32_t>(lua_tointeger(lua, 2))};
}

std::vector<PlainValue> Interpreter::call_pure(int function,
                                               std::span<const PlainValue> arguments) {
  run([&](lua_State* lua) {
    push_function(lua, "pure");
    lua_pushinteger(lua, function);
    for (const PlainValue& argument : arguments) {
      if (const auto* text = std::get_if<std::string>(&argument)) {
        push_text(lua, *text);
      } else if (const auto* number = std::get_if<double>(&argument)) {
        lua_pushnumber(lua, *number);
      } else if (const auto* truth = std::get_if<bool>(&argument)) {
        lua_pushboolean(lua, *truth);
      } else {
        lua_pushnil(lua);
      }
    }
    lua_call(lua, 1 + static_cast<int>(arguments.size()), LUA_MULTRET);
  });
  lua_State* lua = lua_.get();
  std::vector<PlainValue> results(lua_gettop(lua));
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    PlainValue& result = results[index - 1];
    if (lua_type(lua, index) == LUA_TSTRING) result = std::string(text_at(lua, index));
    if (lua_type(lua, index) == LUA_TNUMBER) result = lua_tonumber(lua, index);
    if (lua_type(lua, index) == LUA_TBOOLEAN) result = lua_toboolean(lua, index) != 0;
  }
  return results;
}

}  // namespace solve::script
