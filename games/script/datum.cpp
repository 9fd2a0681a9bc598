#include "games/script/datum.hpp"

#include <algorithm>

#include <lua.hpp>

namespace solve::script {

Datum Datum::from(lua_State* lua) {
  Datum datum;
  datum.exists = lua_toboolean(lua, -1) != 0;
  const int type = lua_type(lua, -1);
  if (type == LUA_TBOOLEAN) datum.number = lua_toboolean(lua, -1);
  if (type == LUA_TNUMBER) datum.number = static_cast<int>(lua_tointeger(lua, -1));
  if (type == LUA_TSTRING) datum.text.assign(lua_tostring(lua, -1), lua_objlen(lua, -1));
  if (type != LUA_TTABLE) return datum;
  lua_checkstack(lua, 2);
  for (int index = 1; index <= static_cast<int>(lua_objlen(lua, -1)); ++index) {
    lua_rawgeti(lua, -1, index);
    datum.items.push_back(from(lua));
    lua_pop(lua, 1);
  }
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING) continue;
    datum.members.emplace_back(from(lua)).key = lua_tostring(lua, -2);
  }
  return datum;
}

const Datum& Datum::operator[](std::string_view wanted) const {
  static const Datum nothing;
  const auto found = std::ranges::find(members, wanted, &Datum::key);
  return found == members.end() ? nothing : *found;
}

}  // namespace solve::script
