#include "tools/serve/thinker.hpp"

#include <random>

#include <unistd.h>

#include "solver/base/cancellation.hpp"
#include "solver/base/parallel.hpp"

namespace solve::tools {

Thinker::Thinker(Budget budget, double seconds)
    : budget_(std::move(budget)),
      seconds_(seconds),
      threads_(thread_count()),
      seed_(std::random_device()()) {
  // Thinking must leave the processor to the browser. On Linux this lowers the priority only of
  // that thread, and of the workers that it starts.
  thread_.run([] { [[maybe_unused]] const int niceness = nice(10); });
}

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

Json Thinker::answer(const std::shared_ptr<ServedGame>& served, bool needs_proofs,
                     const std::function<Json(Computer&, Random&)>& work) {
  const std::uint64_t question = supersede();
  Json json;
  thread_.run([&] {
    if (!begin(question)) return;
    try {
      with_threads(threads_, [&] {
        if (!engines_ || engines_->served != served || engines_->is_spoilt) {
          engines_.reset();
          engines_.emplace(Engines{
              served, served->game().new_computer([this] { return budget_.within(seconds_); })});
        }
        if (needs_proofs && !engines_->is_prepared) {
          engines_->is_spoilt = true;
          engines_->computer->has_table();
          if (was_cancelled()) return;
          engines_->is_prepared = true;
          engines_->is_spoilt = false;
        }
        Random random(seed_, question);
        json = work(*engines_->computer, random);
      });
    } catch (const Stopped&) {
      if (!was_cancelled()) throw;
    }
    if (was_cancelled()) json = {};
  });
  return json.is_null() ? Json{{"cancelled", true}} : json;
}

Json Thinker::reply(const std::shared_ptr<ServedGame>& served, const History& history,
                    const Player& player) {
  return answer(served, player.kind == Player::Kind::perfect,
                [&](Computer& computer, Random& random) {
                  return Json{{"move", computer.reply(player, history, random).choice}};
                });
}

Json Thinker::hints(const std::shared_ptr<ServedGame>& served, const History& history) {
  return answer(served, true, [&](Computer& computer, Random& /*random*/) {
    const auto [moves, rows, guess] = computer.hints(history);
    Json json = {{"moves", moves}};
    if (guess) json["estimate"] = {{"move", guess->move}, {"points", guess->points}};
    return json;
  });
}

}  // namespace solve::tools
