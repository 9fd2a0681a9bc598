#include "tools/report/playable_writer.hpp"

#include <algorithm>

#include "tools/report/match_json.hpp"

namespace solve::tools {
namespace {

/// Five bits a character, the lowest first. The last counts from '#', and the others from '^'.
void append_number(std::string& text, std::uint64_t number) {
  for (; number >= 32; number /= 32) text += static_cast<char>('^' + number % 32);
  text += static_cast<char>('#' + number);
}

std::uint64_t outcome_number(Outcome outcome) {
  if (!outcome.exists()) return 0;
  return outcome.is_draw() ? 1 : 2 * outcome.distance() + (outcome.is_win() ? 3 : 2);
}

template <class Item>
std::size_t number_in(std::map<Item, std::size_t>& numbers, const Item& item) {
  return numbers.try_emplace(item, numbers.size()).first->second;
}

template <class Item>
Json in_order(const std::map<Item, std::size_t>& numbers) {
  std::vector<Json> items(numbers.size());
  for (const auto& [item, number] : numbers) items[number] = item;
  return items;
}

}  // namespace

void PlayableWriter::add_picture(const Picture& picture, const std::string& ending,
                                 std::optional<int> score) {
  Json caption = Json::array({picture.caption, ending});
  if (score) caption.push_back(*score);
  pictures_.emplace_back(gallery_.numbers_of(picture), number_in(captions_, caption));
}

std::uint32_t PlayableWriter::number_of(const PlayStep& step, const std::string& choice) {
  const auto [found, is_new] = step_numbers_.try_emplace(
      {step.name, choice, step.forced, step.weight, step.turn, step.awaits_move}, steps_.size());
  if (is_new) {
    Json& json = steps_.emplace_back(step_json(step));
    if (!step.outcome.empty()) json.update({{"choice", choice}, {"weight", step.weight}});
  }
  return found->second;
}

void PlayableWriter::write_node(Outcome outcome, std::span<const std::uint64_t> numbers,
                                std::size_t links) {
  append_number(nodes_, pictures_[written_++].second);
  append_number(nodes_, outcome_number(outcome));
  append_number(nodes_, numbers.size());
  for (const std::uint64_t number : numbers) append_number(nodes_, number);
  append_number(nodes_, links);
}

void PlayableWriter::write_link(std::uint32_t step, std::uint32_t target) {
  Spots changed;
  std::ranges::set_symmetric_difference(pictures_[written_ - 1].first, pictures_[target].first,
                                        std::back_inserter(changed));
  append_number(nodes_, number_in(changes_, {step, std::move(changed)}));
  append_number(nodes_, next_new_ - target);
  if (target == next_new_) ++next_new_;
}

Json PlayableWriter::json() const {
  return {{"spots", pictures_.front().first},
          {"captions", in_order(captions_)},
          {"steps", steps_},
          {"changes", in_order(changes_)},
          {"nodes", nodes_}};
}

}  // namespace solve::tools
