#include "tools/serve/http.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "solver/error.hpp"

namespace solve::tools {

std::unique_ptr<HttpServer> load_http_server() {
  void* library = dlopen("libsolve_http.so", RTLD_NOW);
  void* entry = library == nullptr ? nullptr : dlsym(library, "solve_new_http_server");
  if (entry == nullptr) {
    throw ResourceError(
        fmt::format("serve needs a library that is installed with the program: {}", dlerror()));
  }
  return std::unique_ptr<HttpServer>(reinterpret_cast<decltype(&solve_new_http_server)>(entry)());
}

}  // namespace solve::tools
