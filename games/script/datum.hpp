#pragma once

#include <string>
#include <string_view>
#include <vector>

struct lua_State;

namespace solve::script {

/// A copy of a value that the library returns. True is the number 1. Nil and false do not exist.
struct Datum {
  /// Copies the value on top of the stack.
  static Datum from(lua_State* lua);

  /// A table's member, which may not exist.
  const Datum& operator[](std::string_view wanted) const;

  bool exists = false;
  int number = 0;
  std::string text;
  std::vector<Datum> items;
  std::vector<Datum> members;
  /// The name under which it is a member.
  std::string key;
};

}  // namespace solve::script
