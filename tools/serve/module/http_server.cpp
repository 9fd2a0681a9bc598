#include <algorithm>
#include <array>
#include <future>
#include <optional>

#include <httplib.h>

#include "tools/serve/http.hpp"

namespace solve::tools {
namespace {

/// A browser opens up to six connections.
constexpr std::size_t http_threads = 8;
constexpr time_t patience_seconds = 2;
constexpr std::size_t most_header_bytes = 32 << 10;
constexpr std::size_t most_discarded_bytes = 16 << 20;

/// The library limits neither the number of headers nor a body in chunks.
class LimitedStream : public httplib::Stream {
 public:
  explicit LimitedStream(httplib::Stream& whole) : whole_(whole) {}

  ssize_t read(char* bytes, size_t size) override {
    const ssize_t count = left_ == 0 ? -1 : whole_.read(bytes, std::min(size, left_));
    if (count > 0) left_ -= count;
    return count;
  }
  ssize_t write(const char* bytes, size_t size) override { return whole_.write(bytes, size); }
  bool is_readable() const override { return whole_.is_readable(); }
  bool is_writable() const override { return whole_.is_writable(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    whole_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    whole_.get_local_ip_and_port(ip, port);
  }
  socket_t socket() const override { return whole_.socket(); }

 private:
  httplib::Stream& whole_;
  std::size_t left_ = most_header_bytes + HttpServer::most_body_bytes;
};

/// Answers one request on each connection.
class LimitedServer : public httplib::Server {
  bool process_and_close_socket(socket_t connection) override {
    const auto answer = [&](httplib::Stream& whole) {
      LimitedStream limited(whole);
      bool is_closed = false;
      if (!process_request(limited, true, is_closed, nullptr)) return false;
      // To close on unread bytes would reset the connection before a refusal had been read.
      shutdown(connection, SHUT_WR);
      std::array<char, 4096> rest{};
      for (std::size_t read = 0; read < most_discarded_bytes; read += rest.size()) {
        if (whole.read(rest.data(), rest.size()) <= 0) break;
      }
      return true;
    };
    bool has_answered = false;
    try {
      has_answered = httplib::detail::process_client_socket(connection, patience_seconds, 0,
                                                            patience_seconds, 0, answer);
    } catch (const std::bad_alloc&) {
      // Ignored: at the limit of --memory, only this request is lost.
    }
    close(connection);
    return has_answered;
  }
};

/// It takes as long wherever the first difference is.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

/// `words` needs no escapes.
HttpReply refusal(int status, const std::string& words) {
  return {.status = status, .body = R"({"error": ")" + words + "\"}\n"};
}

void send_reply(const HttpReply& reply, httplib::Response& response) {
  response.status = reply.status;
  // The library would compress a plain "text/html" or "application/json", which only takes time.
  response.set_content_provider(
      reply.body.size(), reply.type,
      [body = reply.body](size_t offset, size_t length, httplib::DataSink& sink) {
        return offset <= body.size() &&
               sink.write(body.data() + offset, std::min(length, body.size() - offset));
      });
}

class LoopbackServer : public HttpServer {
 public:
  ~LoopbackServer() override {
    // A stop that comes before the server has begun to listen has no effect.
    while (listening_.valid()) {
      server_.stop();
      if (listening_.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready) break;
    }
  }

  int start(int port, HttpRoutes routes) override {
    routes_ = std::move(routes);
    prefix_ = '/' + routes_.secret + '/';
    configure();
    if (port == 0) {
      port_ = server_.bind_to_any_port(address);
    } else if (server_.bind_to_port(address, port)) {
      port_ = port;
    }
    if (port_ > 0) {
      listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    }
    return port_;
  }

 private:
  using Handling = httplib::Server::HandlerResponse;

  bool is_own_host(const std::string& host) const {
    const std::string port = port_ == 80 ? "" : ':' + std::to_string(port_);
    return host == address + port || host == "localhost" + port;
  }

  /// From the headers alone, before any of the body is read.
  std::optional<HttpReply> refusal_of(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    // A page from elsewhere can have its own name resolve to this machine.
    if (!is_own_host(host)) return refusal(403, "this server answers only to its own address");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
      return refusal(403, "this server answers only its own page");
    }
    if (!starts_with_secret(request.path, prefix_)) {
      return refusal(403, "open the whole address that solve printed, with its secret");
    }
    if (request.has_header("Range")) return refusal(400, "this server sends no ranges");
    if (request.method == "GET" && request.path == prefix_) return std::nullopt;
    if (request.method != "POST") return refusal(404, "this server has one page, and no files");
    if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
        request.has_header("Content-Encoding")) {
      return refusal(411, "a request needs a Content-Length, and no encoding");
    }
    if (request.get_header_value<std::uint64_t>("Content-Length") > most_body_bytes) {
      return refusal(413, "a request may have " + std::to_string(most_body_bytes) + " bytes");
    }
    if (!request.get_header_value("Content-Type").starts_with("application/json")) {
      return refusal(415, "a request's Content-Type is application/json");
    }
    return std::nullopt;
  }

  void configure() {
    server_.new_task_queue = [] { return new httplib::ThreadPool(http_threads); };
    // The library's own choice, SO_REUSEPORT, would let two servers share the port.
    server_.set_socket_options([](socket_t listener) {
      const int yes = 1;
      setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.set_tcp_nodelay(true);
    server_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
          "img-src data:; connect-src 'self'; frame-ancestors 'none'"},
         {"Cache-Control", "no-store"},
         {"Referrer-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"}});
    server_.set_pre_routing_handler([this](const auto& request, auto& response) {
      const std::optional<HttpReply> refused = refusal_of(request);
      if (refused) {
        response.status = refused->status;
        response.set_content(refused->body, refused->type);
      }
      return refused ? Handling::Handled : Handling::Unhandled;
    });
    server_.set_error_handler(httplib::Server::HandlerWithResponse([](const auto&, auto& response) {
      if (response.has_header("Content-Type")) return Handling::Unhandled;
      const HttpReply reply = refusal(response.status, "this is no request that the page makes");
      response.set_content(reply.body, reply.type);
      return Handling::Handled;
    }));
    server_.Get(prefix_, [this](const auto& /*request*/, auto& response) {
      send_reply({.type = "text/html; charset=utf-8", .body = routes_.page}, response);
    });
    server_.Post(prefix_ + "([a-z]{1,20})", [this](const auto& request, auto& response) {
      send_reply(routes_.post(request.matches[1], request.body), response);
    });
  }

  HttpRoutes routes_;
  std::string prefix_;
  int port_ = 0;
  LimitedServer server_;
  std::future<void> listening_;
};

}  // namespace
}  // namespace solve::tools

solve::tools::HttpServer* solve_new_http_server() { return new solve::tools::LoopbackServer(); }
