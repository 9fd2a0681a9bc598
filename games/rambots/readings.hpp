// The ways to read what the rule text leaves open. Each enumeration lists its default first.
#pragma once

#include <cstdint>

#include "solver/rules.hpp"

namespace solve::rambots {

enum class Order : std::uint8_t { queue, lockstep };
enum class Ram : std::uint8_t { any, goal };
enum class Fall : std::uint8_t { opposite, away };
enum class Reverse : std::uint8_t { rams, pushes };
enum class Steal : std::uint8_t { size, colour };
enum class Spent : std::uint8_t { at_once, round_end };

struct Readings {
  Order order{};
  Ram ram{};
  Fall fall{};
  Reverse reverse{};
  Steal steal{};
  Spent spent{};

  static Readings of(const Rules& rules);
};

GameInfo info();

}  // namespace solve::rambots
