#include <random>
#include <thread>

#include <fmt/format.h>

#include "tools/cli/process.hpp"
#include "tools/input/question_flags.hpp"
#include "tools/report/page.hpp"
#include "tools/serve/service.hpp"

namespace solve::tools {

// The build writes these from tools/serve/.
std::string_view served_frame();
std::string_view served_script();

namespace {

constexpr int default_seconds_to_think = 3;

std::string new_secret() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// What the page starts with.
Json page_settings(const Arguments& arguments, const History& opening) {
  const std::string chosen = Player::named(arguments.text("opponent").value_or("perfect")).name();
  std::vector<std::array<std::string, 2>> opponents = {{"random", "playing at random"},
                                                       {"mcts:30", "a beginner"},
                                                       {"mcts:1000", "a fair player"},
                                                       {"strong:100", "a strong player"},
                                                       {"strong:1000", "a stronger player"},
                                                       {"strong:10000", "a very strong player"},
                                                       {"perfect", "at its best"}};
  if (std::ranges::none_of(opponents, [&](const auto& one) { return one[0] == chosen; })) {
    opponents.push_back({chosen, chosen});
  }
  // As in `play`, the first seat is that of the player who is to move after --moves.
  std::string seat = arguments.text("seat").value_or("first");
  if (seat != "both" && opening.to_move() == Seat::second)
    seat = seat == "first" ? "second" : "first";
  Json json = {{"seat", seat}, {"opponent", chosen}, {"opening", Json::array()}};
  for (const PlayStep& step : opening.steps) json["opening"].push_back(step.name);
  json["opponents"] = opponents;
  return json;
}

Exit serve_game(Request& request) {
  const Arguments& arguments = request.arguments();
  if (arguments.has("output")) throw InputError("serve writes no file, so it takes no --output");
  const auto wanted = static_cast<int>(arguments.integer("port", 0, 65535).value_or(0));
  Service service(request, arguments.real("time", 0.001, 1e9).value_or(default_seconds_to_think));
  const std::string page =
      framed_page(served_frame(), page_settings(arguments, service.opening()), served_script());
  const std::string secret = new_secret();
  const std::unique_ptr<HttpServer> server = load_http_server();
  const int port = server->start(wanted, {secret, page, [&](const auto& name, const auto& body) {
                                            return service.answer(name, body);
                                          }});
  if (port <= 0) {
    throw InputError(
        fmt::format("cannot listen on port {}: it is in use, or not allowed. Without --port, a "
                    "free one is taken",
                    wanted));
  }
  const std::string url = fmt::format("http://{}:{}/{}/", HttpServer::address, port, secret);
  Json result = new_result(request.game().info, service.first_rules());
  put_engine(result, no_engine);
  result["url"] = url;
  request.answer(std::move(result), [&] { return url + '\n'; });
  if (prints_to_a_terminal()) complain("open that address in a browser. Ctrl-C ends the game.");
  while (!was_interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return Exit::answered;
}

}  // namespace

Action serve_action() {
  return {
      .name = "serve",
      .summary = "play in the browser, against the computer or another person",
      .order = 31,
      .examples = {"solve GAME serve", "solve GAME serve --seat both --port 8000"},
      .flags = Flags{{.name = "port",
                      .value = "N",
                      .help = "the port on this machine (default: a free one)",
                      .yields = true},
                     {"seat",
                      "SEAT",
                      "the seat that the page starts with (default: first)",
                      {"first", "second", "both"}},
                     {"opponent", "PLAYER",
                      fmt::format("the opponent that the page starts with, as for `play` (default: "
                                  "perfect). It thinks for --time, or {} seconds, a move",
                                  default_seconds_to_think)}} +
               position_flags() + Flags{load_flag()},
      .applies = is_playable,
      .run = serve_game};
}

}  // namespace solve::tools
