// A web server for one user, on the loopback address.
//
// The HTTP library brings OpenSSL with it, which would slow the start of every command. So
// module/http_server.cpp is a shared library of its own, and only `serve` loads it.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace solve::tools {

struct HttpReply {
  int status = 200;
  std::string type = "application/json";
  std::string body{};
};

/// Only requests that have the secret, and come from the server's own page, get this far.
struct HttpRoutes {
  std::string secret;
  /// The answer to a GET of "/SECRET/".
  std::string page;
  /// Answers a POST to "/SECRET/NAME". Called from several threads at once.
  std::function<HttpReply(const std::string& name, const std::string& body)> post;
};

class HttpServer {
 public:
  static constexpr const char* address = "127.0.0.1";
  static constexpr std::size_t most_body_bytes = 256 << 10;

  /// Waits for the requests that are being answered.
  virtual ~HttpServer() = default;
  /// Starts to answer on threads of its own. 0 asks for a free port. Returns the port, or nothing
  /// above 0 if it cannot be had.
  virtual int start(int port, HttpRoutes routes) = 0;
};

/// Throws ResourceError if the shared library is missing.
std::unique_ptr<HttpServer> load_http_server();

}  // namespace solve::tools

/// The shared library's entry. The caller owns the result.
extern "C" [[gnu::visibility("default")]] solve::tools::HttpServer* solve_new_http_server();
