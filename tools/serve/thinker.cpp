#include "tools/serve/thinker.hpp"

#include <random>

#include "solver/base/cancellation.hpp"
#include "solver/base/parallel.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {

Thinker::Thinker(Budget budget, double seconds)
    : budget_(std::move(budget)),
      seconds_(seconds),
      threads_(thread_count()),
      seed_(std::random_device()()) {}

std::uint64_t Thinker::supersede() {
  const std::scoped_lock lock(numbering_);
  set_cancelled(true);
  return ++latest_;
}

bool Thinker::begin(std::uint64_t question) {
  const std::scoped_lock lock(numbering_);
  if (question == latest_) set_cancelled(false);
  return question == latest_;
}

Json Thinker::answer(const std::shared_ptr<ServedGame>& served, const History& history,
                     bool needs_proofs, const std::function<Json(PerfectPlayer&, Random&)>& work) {
  const std::uint64_t question = supersede();
  const std::scoped_lock lock(thinking_);
  Json json;
  if (begin(question)) {
    if (!engines_ || engines_->served != served || !engines_->is_prepared) {
      engines_.reset();
      auto solver = std::make_unique<Solver>(served->game());
      PerfectPlayer perfect(*solver, history.root, {}, [this] { return budget_.within(seconds_); });
      engines_.emplace(Engines{served, std::move(solver), std::move(perfect)});
    }
    PerfectPlayer& perfect = engines_->perfect;
    try {
      with_threads(threads_, [&] {
        if (needs_proofs && !engines_->is_prepared) {
          perfect.has_table();
          engines_->is_prepared = !was_cancelled();
        }
        for (std::size_t ply = 0; ply < history.moves.size(); ++ply) {
          perfect.follow(history.after(ply), history.moves[ply]);
        }
        Random random(seed_, question);
        json = work(perfect, random);
      });
    } catch (const Stopped&) {
      if (!was_cancelled()) throw;
    }
  }
  return was_cancelled() || json.is_null() ? Json{{"cancelled", true}} : json;
}

Json Thinker::reply(const std::shared_ptr<ServedGame>& served, const History& history,
                    const Player& player) {
  return answer(served, history, player.kind == Player::Kind::perfect,
                [&](PerfectPlayer& perfect, Random& random) {
                  return Json{{"move", perfect.choose(player, history.now(), random).move.name}};
                });
}

Json Thinker::hints(const std::shared_ptr<ServedGame>& served, const History& history) {
  return answer(served, history, true, [&](PerfectPlayer& perfect, Random& random) {
    const std::vector<ScoredMove> moves = perfect.hint(history.now());
    Json json = {{"moves", scored_moves_json(served->game(), moves)}};
    // The move that comes first may be proved to draw while another might still win.
    const Value best = moves.front().verdict.at_least;
    if (std::ranges::any_of(moves, [&](const auto& one) { return one.verdict.at_most > best; })) {
      json["estimate"] = perfect.choose(Player::named("perfect"), history.now(), random).move.name;
    }
    return json;
  });
}

}  // namespace solve::tools
