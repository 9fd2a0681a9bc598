#include "games/script/description.hpp"

#include "games/script/datum.hpp"
#include "games/script/picture.hpp"
#include "solver/text.hpp"

namespace solve::script {
namespace {

template <class Read>
auto each_of(const Datum& list, Read read) {
  std::vector<decltype(read(list))> items;
  items.reserve(list.items.size());
  for (const Datum& item : list.items) items.push_back(read(item));
  return items;
}

std::string text_in(const Datum& datum) { return printable(datum.text); }

Option option_in(const Datum& datum) {
  Option option{datum["name"].text, datum["default"].text, each_of(datum["words"], text_in),
                std::nullopt, text_in(datum["help"])};
  if (datum["least"].exists) option.numbers = {datum["least"].number, datum["most"].number};
  return option;
}

SlotMap slot_map_in(const Datum& datum) {
  return each_of(datum, [](const Datum& slot) {
    return SlotImage{slot["from"].number, slot["to"].number, slot["width"].number,
                     each_of(slot["codes"], [](const Datum& code) { return code.number; })};
  });
}

}  // namespace

Description::Description(const Datum& datum)
    : options(each_of(datum["options"], option_in)),
      option_lines(each_of(datum["options"], [](const Datum& one) { return one["line"].number; })),
      players(each_of(datum["players"], text_in)),
      bits(datum["bits"].number),
      symmetries(each_of(datum["symmetries"], slot_map_in)),
      symmetry_line(datum["symmetry_line"].number),
      turn(each_of(datum["turn"], slot_map_in)),
      turned_cells(each_of(datum["turned_cells"], [](const Datum& cell) { return cell.number; })),
      has_chance(datum["has_chance"].exists),
      goal(datum["goal"].number),
      has_extra_turns(datum["has_extra_turns"].exists),
      has_score(datum["has_score"].exists),
      has_result(datum["has_result"].exists),
      has_stuck(datum["has_stuck"].exists),
      has_lead(datum["has_lead"].exists),
      has_history(datum["has_history"].exists),
      any_order(datum["any_order"].text),
      notation(text_in(datum["notation"])),
      cell_names(each_of(datum["cell_names"], text_in)) {
  if (datum["mover_bit"].exists) mover_bit = datum["mover_bit"].number;
  if (datum["empty_board"].exists) empty_board = picture_in(datum["empty_board"]);
}

}  // namespace solve::script
