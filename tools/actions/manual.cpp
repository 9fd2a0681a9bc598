#include "tools/cli/documents.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {

Action manual_action() {
  return {.name = "manual",
          .summary = "write the man page",
          .order = 91,
          .examples = {"solve manual -o solve.1"},
          .run =
              [](Request& request) {
                return answer_with_document(request, manual_page(request.catalog()));
              },
          .plain_format = ".man"};
}

}  // namespace solve::tools
