#include "tools/cli/documents.hpp"

#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"

namespace solve::tools {

Exit answer_with_document(Request& request, const std::string& text) {
  Json result = new_result();
  put_engine(result, no_engine);
  result["text"] = text;
  request.output().write(request.arguments().has("json") || request.named_format() == ".json"
                             ? readable_json(result)
                             : text);
  request.output().commit();
  return Exit::answered;
}

}  // namespace solve::tools
