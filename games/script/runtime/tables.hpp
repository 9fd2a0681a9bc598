// The work on tables that compiled code leaves to the program. Each function gives TAGGED_FAILURE
// if it cannot do it.
#pragma once

#include <span>
#include <string>

#include "games/script/runtime/context.h"

namespace solve::script {

/// For a key that is not in the table's list, and never will be.
Tagged store_node(Context* context, Table& table, Tagged key, Tagged value);

/// table[key] = value, for any key and value.
Tagged store_item(Context* context, Tagged table, Tagged key, Tagged value);

/// A new list of the table's keys, in the order of pairs. `strings` has each string by its number.
Tagged list_keys(Context* context, Tagged table, std::span<const std::string> strings);

}  // namespace solve::script
