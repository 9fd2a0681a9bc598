// The computer's moves and hints for `serve`: one question at a time, and the latest wins.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "tools/play/computer.hpp"
#include "tools/serve/one_thread.hpp"
#include "tools/serve/served_game.hpp"

namespace solve::tools {

/// Threads may share it. An answer is {"cancelled": true} if cancel() or another question came
/// first.
class Thinker {
 public:
  /// Each answer gets `seconds`, and the threads of the caller's arena.
  Thinker(Budget budget, double seconds);

  Json reply(const std::shared_ptr<ServedGame>& served, const History& history,
             const Player& player);
  Json hints(const std::shared_ptr<ServedGame>& served, const History& history);
  const Budget& budget() const { return budget_; }
  void cancel() { supersede(); }

 private:
  /// What is kept from one question about a game to the next.
  struct Engines {
    std::shared_ptr<ServedGame> served;
    std::unique_ptr<Computer> computer;
    /// A full solve has been made, or found not worthwhile.
    bool is_prepared = false;
    /// A full solve was begun and has not ended so, and the computer would not try it again.
    bool is_spoilt = false;
  };

  /// Cancels the question that is being answered. Returns the number of the next.
  std::uint64_t supersede();
  /// False if a later question has come.
  bool begin(std::uint64_t question);
  Json answer(const std::shared_ptr<ServedGame>& served, bool needs_proofs,
              const std::function<Json(Computer&, Random&)>& work);

  Budget budget_;
  double seconds_;
  int threads_;
  std::uint64_t seed_;

  std::mutex numbering_;
  std::uint64_t latest_ = 0;
  std::optional<Engines> engines_;
  OneThread thread_;
};

}  // namespace solve::tools
