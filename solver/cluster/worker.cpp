#include "solver/cluster/worker.hpp"

#include "solver/store/bytes.hpp"

namespace solve {
namespace {

std::string task_text(std::string_view kind, const AnyGame& game, std::string_view details) {
  std::string text;
  for (const std::string_view part : {kind, details, {game.info().name}, game.source_text()}) {
    put_text(text, part);
  }
  for (const std::string& name : game.rules().names()) {
    put_text(text, name);
    put_text(text, game.rules().text(name));
  }
  return text;
}

GameSpec read_game(ByteReader& reader) {
  GameSpec spec{{std::string(reader.text())}, std::string(reader.text())};
  while (!reader.at_end()) {
    const std::string_view name = reader.text();
    spec.rules.emplace_back(name, reader.text());
  }
  return spec;
}

}  // namespace

std::uint64_t lead_task(Cluster& cluster, std::string_view kind, const AnyGame& game,
                        std::string_view details, const std::function<void()>& own_part) {
  try {
    const std::uint64_t traffic_before = cluster.traffic();
    cluster.broadcast(0, task_text(kind, game, details));
    own_part();
    return cluster.all_sum(cluster.traffic() - traffic_before);
  } catch (const AgreedFailure& failure) {
    std::rethrow_exception(failure.cause);
  } catch (const ClusterFailure&) {
    throw;
  } catch (...) {
    if (cluster.size() == 1) throw;
    throw ClusterFailure{std::current_exception()};
  }
}

void serve_tasks(Cluster& cluster, const GameMaker& make_game, const TaskHandlers& handlers,
                 const Budget& budget) {
  for (std::string task; !(task = cluster.broadcast(0, {})).empty();) {
    ByteReader reader(task);
    const auto handler = handlers.find(reader.text());
    if (handler == handlers.end())
      throw std::logic_error("a worker was given a task of an unknown kind");
    const std::string_view details = reader.text();
    const std::unique_ptr<AnyGame> game = make_game(read_game(reader));
    const std::uint64_t traffic_before = cluster.traffic();
    try {
      handler->second(*game, details, cluster, budget);
      cluster.all_sum(cluster.traffic() - traffic_before);
    } catch (const AgreedFailure&) {
      // Ignored: rank 0 reports it, or goes on to try something else.
    }
  }
}

void dismiss(Cluster& cluster) { cluster.broadcast(0, {}); }

Budget common_budget(Cluster& cluster, Budget own) {
  own.memory = cluster.all_min(own.memory);
  const std::optional<double> left = own.seconds_left();
  const std::uint64_t milliseconds =
      cluster.all_min(left ? static_cast<std::uint64_t>(*left * 1000) : UINT64_MAX);
  if (left || milliseconds == UINT64_MAX) return own;
  return own.within(static_cast<double>(milliseconds) / 1000);
}

}  // namespace solve
