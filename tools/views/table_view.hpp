#pragma once

#include <functional>
#include <string>

#include "tools/results/table_result.hpp"
#include "tools/views/json_fwd.hpp"

namespace solve::tools {

/// A format that is written row by row.
struct TableView {
  std::string opening;
  std::function<std::string(const TableRow&)> row;
  std::string separator{};
  std::string closing{};
};

/// Every key but `positions`.
Json table_head_json(const TableResult& table);
TableView table_as_json(const Json& head);
TableView table_as_csv(const TableResult& table);
TableView table_as_text(const TableResult& table);

}  // namespace solve::tools
