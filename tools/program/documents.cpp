#include "tools/program/documents.hpp"

#include "tools/json.hpp"
#include "tools/request.hpp"

namespace solve::tools {

Exit answer_with_document(Request& request, const std::string& text) {
  request.output().write(request.arguments().has("json")
                             ? readable_json({{"schema", result_schema}, {"text", text}})
                             : text);
  request.output().commit();
  return Exit::answered;
}

}  // namespace solve::tools
