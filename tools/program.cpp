#include "tools/program.hpp"

#include <algorithm>

#include "solver/base/file.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/jobs/search_jobs.hpp"
#include "solver/saving/saved_solve.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/file_guards.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/help.hpp"
#include "tools/cli/machine.hpp"
#include "tools/cli/process.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/resources.hpp"

namespace solve::tools {
namespace {

using Words = std::vector<std::string>;

/// EX_SOFTWARE: a fault of the program or of a game, which no script should take for an answer.
constexpr int internal_fault = 70;

Exit print(const std::string& text) {
  Output output;
  output.write(text);
  output.commit();
  return Exit::answered;
}

Exit run(const Catalog& catalog, const Words& words, Cluster* cluster) {
  // A game file runs while the command line is read, since it declares the options.
  if (std::ranges::any_of(words, names_a_game_file)) {
    limit_the_process(resource_flags_in(words), cluster != nullptr);
  }
  CommandLine line = parse_command_line(catalog, words);
  if (line.version) return print("solve " SOLVE_VERSION "\n");
  if (line.help) return print(line.command ? command_help(*line.command) : program_help(catalog));

  require_separate_files(line.arguments,
                         line.command->game != nullptr ? line.command->game->path : "");
  const int threads = limit_the_process(line.arguments, cluster != nullptr).threads;
  Request request(catalog, line.command->game, line.command->action, std::move(line.rules),
                  std::move(line.arguments), cluster);
  Exit status = Exit::answered;
  with_threads(threads, [&] { status = line.command->action.run(request); });
  return status;
}

/// Every rank but the first only helps with the solves that the first one starts.
Exit serve(const Catalog& catalog, const Words& words, Cluster& cluster) {
  // It has nothing to save or to say, and its end fails the job.
  die_on_signals();
  Budget budget;
  int threads = 1;
  try {
    const MemoryLimit limit = limit_the_process(resource_flags_in(words), true);
    budget.memory = limit.work_bytes();
    threads = limit.threads;
  } catch (const InputError&) {
    // Ignored: the first rank reports it, and then dismisses this one.
  }
  const auto make_game = [&](const GameSpec& spec) {
    const GameEntry game = spec.source.empty()
                               ? game_named(catalog, spec.game)
                               : game_file_support().value().read(spec.game, spec.source);
    return game.make(spec.rules_for(game.info));
  };
  with_threads(threads, [&] {
    serve_tasks(cluster, make_game, {solve_task(), search_task()}, budget);
  });
  return Exit::answered;
}

/// Reports the exception being handled, and gives its exit status.
int report_failure() {
  const auto say = [](int status, const std::string& message) {
    complain(message);
    return status;
  };
  try {
    throw;
  } catch (const InputError& error) {
    return say(static_cast<int>(Exit::bad_input), error.what());
  } catch (const ReaderGone&) {
    return static_cast<int>(Exit::no_resources);
  } catch (const ResourceError& error) {
    return say(static_cast<int>(Exit::no_resources), error.what());
  } catch (const std::bad_alloc& failure) {
    // The work is over, and the limit must not refuse the message too.
    set_memory_limit({});
    return say(static_cast<int>(Exit::no_resources), out_of_memory(failure).what());
  } catch (const std::exception& error) {
    return say(internal_fault, std::string("internal fault: ") + error.what());
  }
}

/// Rank 0 runs the command. It must then release the others, or end them if they are in mid-solve.
int lead(const Catalog& catalog, const Words& words, Cluster& cluster) {
  try {
    int status = 0;
    try {
      status = static_cast<int>(run(catalog, words, &cluster));
    } catch (const std::exception&) {
      status = report_failure();
    }
    set_interrupted(false);
    dismiss(cluster);
    return status;
  } catch (const ClusterFailure& failure) {
    std::rethrow_exception(failure.cause);
  }
}

int run_alone_or_as_a_rank(const Catalog& catalog, const Words& words) {
  std::unique_ptr<Cluster> cluster;
  try {
    cluster = join_cluster();
    if (!cluster) return static_cast<int>(run(catalog, words, nullptr));
    return cluster->rank() == 0 ? lead(catalog, words, *cluster)
                                : static_cast<int>(serve(catalog, words, *cluster));
  } catch (const std::exception&) {
    const int status = report_failure();
    if (cluster) cluster->abort(status);
    return status;
  }
}

}  // namespace

int run_program(int argc, char** argv, const Catalog& catalog) {
  reserve_standard_streams();
  handle_signals();
  take_a_fair_share_of_cores();
  const int status = run_alone_or_as_a_rank(catalog, Words(argv + 1, argv + argc));
  pass_on_interrupt();
  return status;
}

}  // namespace solve::tools
