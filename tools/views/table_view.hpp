#pragma once

#include <functional>
#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/table_result.hpp"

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
