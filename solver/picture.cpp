#include "solver/picture.hpp"

namespace solve {

Picture Picture::grid(int files, int ranks) {
  constexpr double outside = 0.78;
  constexpr double label_width = 0.3;
  Picture picture;
  const auto letter = [](int file) { return std::string(1, static_cast<char>('a' + file)); };
  const auto add_label = [&](double x, double y, std::string text) {
    picture.board.push_back(
        {.form = Spot::Form::label, .x = x, .y = y, .width = label_width, .text = std::move(text)});
  };
  for (int file = 0; file < files; ++file) add_label(file, outside, letter(file));
  for (int rank = 0; rank < ranks; ++rank) {
    add_label(-outside, -rank, std::to_string(rank + 1));
    for (int file = 0; file < files; ++file) {
      picture.board.push_back(
          {.form = Spot::Form::box,
           .paint = (file + rank) % 2 == 0 ? Spot::Paint::shaded_tile : Spot::Paint::tile,
           .x = 1.0 * file,
           .y = -1.0 * rank,
           .width = 1,
           .name = letter(file) + std::to_string(rank + 1)});
    }
  }
  return picture;
}

}  // namespace solve
