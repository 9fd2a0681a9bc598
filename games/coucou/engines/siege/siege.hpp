#pragma once

#include <memory>

#include "games/coucou/coucou.hpp"
#include "solver/search/weak_solver.hpp"

namespace solve::coucou {

/// Whether make_siege covers these rules: those in which captures can starve the pyramid.
bool can_be_besieged(const Coucou& game);

/// Each thread that it uses takes siege_thread_bytes beside the table.
std::unique_ptr<search::WeakSolver> make_siege(const Coucou& game, std::uint64_t table_bytes,
                                               int most_threads);
inline constexpr std::uint64_t siege_thread_bytes = 32 << 20;

}  // namespace solve::coucou
