// One answer of a batch, in each form.
#pragma once

#include <string>
#include <variant>

#include "tools/batch/position_list.hpp"
#include "tools/format/json_fwd.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {

struct BatchError {
  const GameInfo& game;
  const Rules& rules;
  std::string message;
};

struct BatchAnswer {
  const ListEntry& entry;
  std::variant<PositionResult, BatchError> result;
};

Json batch_json(const BatchAnswer& answer);
std::string batch_text(const BatchAnswer& answer);

/// With moves, an answer takes a row for each.
std::string batch_csv_header(bool with_moves);
std::string batch_csv(const BatchAnswer& answer, bool with_moves);

}  // namespace solve::tools
