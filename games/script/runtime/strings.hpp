// One thread's strings for compiled code. The interpreter works out every function of strings, so
// that there is one definition of each, and the results are remembered.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "games/script/interpreter.hpp"

namespace solve::script {

class Strings {
 public:
  /// Both must outlive this object.
  Strings(Interpreter& interpreter, const std::vector<std::string>& constants);

  /// Between two positions, drops the strings that hooks have made if they are many.
  void trim() {
    if (made_bytes_ > most_made_bytes / 2) [[unlikely]]
      reset();
  }
  std::span<const std::string> texts() const { return texts_; }
  const LabelPart* label_parts() const { return label_parts_.data(); }

  /// Context::call_pure.
  Tagged call_pure(Context& context, int function, std::span<const Tagged> arguments);

 private:
  /// translator/natives.lua has these two as well.
  static constexpr std::size_t most_arguments = 6;
  static constexpr std::size_t most_pure_results = 4;
  static constexpr std::size_t most_made_bytes = 4 << 20;

  struct Call {
    int function = 0;
    std::uint16_t argument_count = 0;
    std::uint16_t result_count = 0;
    std::array<Tagged, most_arguments> arguments{};
    std::array<Tagged, most_pure_results> results{};
  };

  void reset();
  Tagged interned(const std::string& text);
  /// Fills in the results. Returns an obstacle if it cannot.
  std::optional<int> work_out(Context& context, Call& call);

  Interpreter& interpreter_;
  const std::vector<std::string>& constants_;
  std::vector<std::string> texts_;
  std::vector<LabelPart> label_parts_;
  boost::unordered_flat_map<std::string, std::uint32_t> numbers_;
  std::size_t made_bytes_ = 0;
  /// Each call has one place, by its hash.
  std::vector<Call> calls_;
};

}  // namespace solve::script
