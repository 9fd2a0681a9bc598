#include "tools/program.hpp"

#include <csignal>
#include <cstdio>

#include "solver/error.hpp"
#include "solver/parallel.hpp"
#include "tools/program/command_line.hpp"
#include "tools/program/help.hpp"
#include "tools/program/machine.hpp"
#include "tools/program/progress.hpp"
#include "tools/request.hpp"

namespace solve::tools {
namespace {

constexpr int most_threads = 1024;
/// EX_SOFTWARE: a fault of the program or of a game, which no script should take for an answer.
constexpr int internal_fault = 70;

void handle_signals() {
  // The first interrupt lets the work say what it proved, and the second ends it at once.
  struct sigaction interrupt {};
  interrupt.sa_handler = [](int /*signal*/) { set_interrupted(true); };
  interrupt.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &interrupt, nullptr);
  sigaction(SIGTERM, &interrupt, nullptr);
  // These become failed writes, which are reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

Exit print(const std::string& text) {
  Output output;
  output.write(text);
  output.commit();
  return Exit::answered;
}

Exit run(const Catalog& catalog, std::vector<std::string> words) {
  CommandLine line = parse_command_line(catalog, std::move(words));
  if (line.version) return print("solve " SOLVE_VERSION "\n");
  if (line.help) return print(line.command ? command_help(*line.command) : program_help(catalog));

  const auto threads = line.arguments.integer("threads", 1, most_threads);
  Request request(catalog, line.command->game, std::move(line.rules), std::move(line.arguments));
  Exit status = Exit::answered;
  with_threads(threads ? static_cast<int>(*threads) : usable_threads(),
               [&] { status = line.command->action.run(request); });
  return status;
}

int fail(int status, const char* prefix, const char* message) {
  clear_progress();
  std::fprintf(stderr, "solve: %s%s\n", prefix, message);
  return status;
}

}  // namespace

int run_program(int argc, char** argv, const Catalog& catalog) {
  handle_signals();
  try {
    return static_cast<int>(run(catalog, {argv + 1, argv + argc}));
  } catch (const InputError& error) {
    return fail(static_cast<int>(Exit::bad_input), "", error.what());
  } catch (const ResourceError& error) {
    return fail(static_cast<int>(Exit::no_resources), "", error.what());
  } catch (const std::bad_alloc&) {
    return fail(static_cast<int>(Exit::no_resources), "", "out of memory; try a lower --memory");
  } catch (const std::exception& error) {
    return fail(internal_fault, "internal fault: ", error.what());
  }
}

}  // namespace solve::tools
