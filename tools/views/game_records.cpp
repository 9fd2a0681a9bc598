#include "tools/views/game_records.hpp"

#include "solver/text.hpp"
#include "tools/cli/formats.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

bool names_json_records(const std::string& path) {
  const std::optional<std::string> format = format_named_by(path);
  if (format == ".json" || format == ".csv") return format == ".json";
  throw InputError("--records needs a file whose name ends in .csv or .json, not " +
                   in_quotes(path));
}

}  // namespace

GameRecords::GameRecords(const std::string& path, const PlayedGame& game, const State& root,
                         std::array<std::string, 2> players)
    : is_json_(names_json_records(path)),
      output_(path),
      game_(game),
      root_(root),
      players_(std::move(players)) {
  if (!is_json_) {
    output_.write(csv_row({"game", "winner", "margin", "plies", "ending", "moves", "first_player",
                           "second_player", "from", "rules"}));
    return;
  }
  Json head = new_result(game.info(), game.rules());
  head.update({{"position", game.format(root)}, {"players", players_}});
  std::string text = compact_json(head);
  text.pop_back();
  output_.write(text + ",\"games\":[");
}

void GameRecords::add(const Played& played) {
  std::vector<std::string> names;
  std::vector<Successor> moves;
  State state = root_;
  Turn turn = Turn::stays;
  for (const std::size_t index : played.moves) {
    game_.moves(state, moves);
    if (game_.ends_ply(moves[index])) names.push_back(game_.move_name(state, moves[index]));
    state = moves[index].next;
    turn = followed_by(turn, moves[index].turn);
  }
  const char* winner = played.value
                           ? std::array{"second", "draw", "first"}[static_cast<int>(*played.value)]
                           : "cut_off";
  std::optional<int> margin;
  const AnyGame* plain = game_.without_chance();
  if (played.value && plain != nullptr && plain->has_margin())
    margin = backed_up(plain->margin(state), turn);
  ++games_;
  if (is_json_) {
    output_.write((games_ == 1 ? "\n" : ",\n") +
                  compact_json({{"winner", winner},
                                {"margin", margin ? Json(*margin) : Json()},
                                {"ending", played.ending},
                                {"moves", names}}));
  } else {
    output_.write(csv_row({games_, winner, margin, names.size(), played.ending, spaced(names),
                           players_[0], players_[1], game_.format(root_), rules_cell(game_)}));
  }
}

void GameRecords::finish() {
  if (is_json_) output_.write("\n]}\n");
  output_.commit();
}

}  // namespace solve::tools
