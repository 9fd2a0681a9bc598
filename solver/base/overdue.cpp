#include "solver/base/overdue.hpp"

#include <atomic>

namespace solve {
namespace {

constexpr Budget::Clock::time_point never = Budget::Clock::time_point::max();

std::atomic<Budget::Clock::time_point> latest_deadline{never};

}  // namespace

void set_latest_budget(const Budget& budget) { latest_deadline = budget.deadline.value_or(never); }

bool is_overdue() { return was_interrupted() || Budget::Clock::now() >= latest_deadline.load(); }

}  // namespace solve
