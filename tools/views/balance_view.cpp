#include "tools/views/balance_view.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

/// An advantage as a share of the points, which people find easier: 0 is 50%.
long points_percent(double advantage) { return std::lround(50 * (1 + advantage)); }

std::string whole_percent(const Estimate& share) {
  return fmt::format("{:.0f}%", 100 * share.estimate);
}

std::string duration_text(double seconds) {
  if (seconds < 120) return counted(std::lround(std::ceil(seconds)), "second");
  return seconds < 7200 ? counted(std::lround(seconds / 60), "minute")
                        : counted(std::lround(seconds / 3600), "hour");
}

std::array<std::string, 2> balance_seats(const PlayedGame& game, const State& position) {
  std::array<std::string, 2> seats = {"the first player", "the second player"};
  if (position != game.start()) seats = {"the player to move", "the other player"};
  const std::array<std::string, 2> names = side_names(game, position);
  for (const int seat : {0, 1}) {
    if (!names[seat].empty()) seats[seat] += " (" + names[seat] + ')';
  }
  return seats;
}

std::string doubt_text(const Balance& balance) {
  const Rung& top = balance.ladder.back();
  switch (balance.doubt) {
    case Doubt::none:
      return "";
    case Doubt::weak_players:
      return " These players have not shown enough skill for their games to say much.";
    case Doubt::endless_games:
      return fmt::format(" Most games were still going after {} plies.",
                         grouped(balance.max_plies));
    case Doubt::players_disagree:
      return " Networks that were trained apart disagree, so more games would add little. The "
             "stronger players of a longer --time may agree.";
    case Doubt::repeated_games:
      return " Most games repeated earlier ones, so more of them would add little.";
    case Doubt::few_games:
      break;
  }
  if (!balance.settling) return " Even many more games might not settle it.";
  return fmt::format(" `balance --effort {} --games {}` would probably settle it, in about {}.",
                     top.effort, balance.settling->games, duration_text(balance.settling->seconds));
}

std::string course_text(const Balance& balance) {
  const Rung& top = balance.ladder.back();
  std::string text = fmt::format("Of those games, {} are drawn", whole_percent(top.draws));
  if (top.cut_off.estimate > 0) {
    text += fmt::format(", and {} are still going after {} plies", whole_percent(top.cut_off),
                        grouped(balance.max_plies));
  }
  text += '.';
  if (top.length) text += fmt::format(" A finished game lasts {:.0f} plies.", top.length->estimate);
  std::vector<std::string> endings;
  for (const auto& [ending, share] : top.endings)
    endings.push_back(fmt::format("{} ({})", printable(ending), whole_percent(share)));
  return endings.empty() ? text : text + " Games end by " + listed(endings) + '.';
}

std::string depth_text(const Balance& balance) {
  const auto gains = [](const Rung& rung) { return rung.gain && rung.gain->low > 0; };
  if (balance.ladder.size() == 1) return "";
  return fmt::format("Depth: more effort surely won in {} of {} up the ladder{}.",
                     std::ranges::count_if(balance.ladder, gains),
                     counted(balance.ladder.size() - 1, "step"),
                     gains(balance.ladder.back()) ? ", the last among them" : "");
}

std::string luck_text(const Balance& balance) {
  if (!balance.luck) return "";
  return fmt::format(
      "Luck: between equal players, the side with the better throws took {} of the points. A "
      "player who moves at random still took {} against {}.",
      points_text(balance.luck->luckier_side), points_text(balance.luck->random_player),
      balance.ladder.back().player);
}

/// Each opening's points, at the spot where its move ends. The best opening of a spot stands for
/// it.
std::vector<Spot> opening_spots(const BalanceResult& result) {
  constexpr std::size_t most_drawn = 500;
  if (result.game.with_chance() != nullptr) return {};
  const AnyGame& game = *result.game.without_chance();
  std::map<std::pair<double, double>, Spot> spots;
  const std::vector<Opening>& openings = result.balance.openings;
  for (std::size_t rank = 0; rank < std::min(openings.size(), most_drawn); ++rank) {
    const NamedMove move = typed_move(game, result.position, openings[rank].move);
    const std::vector<Spot> marked = scene_before(game, result.position, move).marked;
    if (marked.empty() || marked.back().form == Spot::Form::line) return {};
    const Spot& end = marked.back();
    spots.try_emplace(
        {end.y, end.x},
        Spot{.paint = rank == 0 ? Spot::Paint::yellow : Spot::Paint::white,
             .x = end.x,
             .y = end.y,
             .width = 0.8,
             .text = std::to_string(points_percent(openings[rank].advantage.estimate))});
  }
  std::vector<Spot> drawn;
  drawn.reserve(spots.size());
  for (auto& [place, spot] : spots) drawn.push_back(std::move(spot));
  return drawn;
}

/// The board in text, with its labels, and with dots for the cells where no opening ends.
std::string openings_drawing(const BalanceResult& result) {
  constexpr int cell_width = 4;
  const std::vector<Spot> figures = opening_spots(result);
  if (figures.empty()) return "";
  std::map<long, std::map<long, std::string>> rows;
  long left = 0;
  const auto put = [&](const Spot& spot, const std::string& text) {
    const long column = std::lround(cell_width * spot.x);
    rows[std::lround(4 * spot.y)][column] = text;
    left = std::min(left, column);
  };
  for (const Spot& spot : result.game.without_chance()->picture(result.position).board) {
    if (spot.form == Spot::Form::label) {
      put(spot, printable(spot.text));
    } else if (!spot.name.empty()) {
      put(spot, ".");
    }
  }
  for (const Spot& spot : figures) put(spot, spot.text);
  std::string drawing;
  for (const auto& [height, row] : rows) {
    std::string line;
    for (const auto& [column, text] : row) {
      line.resize(std::max<std::size_t>(line.size(), column - left), ' ');
      line += fmt::format("{:>3}", text);
    }
    drawing += line + '\n';
  }
  return '\n' + indented(drawing);
}

std::string openings_text(const Balance& balance) {
  if (balance.openings.size() < 2) return "";
  const Opening& best = balance.openings.front();
  const Opening& worst = balance.openings.back();
  std::string text = fmt::format(
      "Openings, in quick games of {} against itself: {} did best, with {} of the points, and {} "
      "worst, with {}.",
      balance.openings_player, best.move, points_text(best.advantage), worst.move,
      points_text(worst.advantage));
  if (best.advantage.low <= worst.advantage.high) text += " That order could still be luck.";
  if (balance.openings_player != balance.ladder.back().player)
    text += " Stronger players showed no sure difference between the openings.";
  if (balance.swap)
    text += fmt::format(" With the swap rule, {} would keep {} as the opener.",
                        balance.ladder.back().player, points_text(*balance.swap));
  return text;
}

std::string strategy_in_words(const std::string& name) {
  if (name == "greedy") return "taking the quickest gain";
  return name == "copy" ? "copying each move" : "mirroring each move (" + name + ')';
}

std::string first_few(std::vector<std::string> names) {
  constexpr std::size_t most = 12;
  if (names.size() > most) {
    names[most - 1] = counted(names.size() - most + 1, "other");
    names.resize(most);
  }
  return listed(names);
}

std::string degenerate_text(const Balance& balance) {
  std::vector<std::string> sentences;
  const std::vector<SimpleStrategy>& strategies = balance.simple_strategies;
  for (const SimpleStrategy& strategy : strategies) {
    if (!strategy.does_well()) continue;
    sentences.push_back(fmt::format("A warning sign: against {}, {} takes {} of the points.",
                                    strategy.opponent, strategy_in_words(strategy.name),
                                    points_text(strategy.advantage)));
  }
  if (sentences.empty() && !strategies.empty()) {
    const SimpleStrategy& best = *std::ranges::max_element(
        strategies, {}, [](const SimpleStrategy& one) { return one.advantage.estimate; });
    sentences.push_back(fmt::format(
        "No simple strategy was shown to do well against {}. The best, {}, takes {} of the points.",
        best.opponent, strategy_in_words(best.name), points_text(best.advantage)));
  }
  if (const auto& unused = balance.unused) {
    std::vector<std::string> parts;
    if (!unused->cells.empty()) parts.push_back("used " + first_few(unused->cells));
    if (!unused->moves.empty()) parts.push_back("made a move like " + first_few(unused->moves));
    if (!parts.empty()) {
      sentences.push_back(fmt::format("In {}, {} never {}.", counted(unused->games, "game"),
                                      balance.ladder.back().player,
                                      fmt::join(parts, ", and never ")));
    }
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

Json rung_json(const Rung& rung) {
  Json json = {{"player", rung.player},
               {"games", rung.games},
               {"advantage", estimate_json(rung.advantage)},
               {"draws", estimate_json(rung.draws)},
               {"cut_off", estimate_json(rung.cut_off)},
               {"length", rung.length ? estimate_json(*rung.length) : Json()},
               {"gain", rung.gain ? estimate_json(*rung.gain) : Json()},
               {"endings", Json::object()}};
  for (const auto& [ending, share] : rung.endings) json["endings"][ending] = estimate_json(share);
  return json;
}

}  // namespace

std::string points_text(const Estimate& advantage) {
  return fmt::format("{}% ({} to {})", points_percent(advantage.estimate),
                     std::floor(50 * (1 + advantage.low)), std::ceil(50 * (1 + advantage.high)));
}

std::string balance_verdict_text(const PlayedGame& game, const State& position,
                                 const Balance& balance) {
  const auto [first, second] = balance_seats(game, position);
  const Rung& top = balance.ladder.back();
  const std::array verdicts = {"Play favours " + second + '.', std::string("Play is even."),
                               "Play favours " + first + '.',
                               std::string("Whom play favours is unclear.")};
  constexpr std::array trends = {"", " The edge grows as the players get stronger.",
                                 " Weaker players show an edge that fades with strength.",
                                 " Between weaker players, the other side is favoured."};
  return fmt::format(
      "{} In {} of {} against itself, {} took {} of the points.{}{}",
      verdicts[static_cast<int>(balance.verdict)],
      counted(top.advantage.samples, game.with_chance() != nullptr ? "game" : "different game"),
      top.player, first, points_text(top.advantage), trends[static_cast<int>(balance.trend)],
      doubt_text(balance));
}

Json balance_keys(const Balance& balance) {
  Json json = {{"verdict", name_of(balance.verdict)}, {"trend", name_of(balance.trend)}};
  if (balance.doubt != Doubt::none) json["doubt"] = name_of(balance.doubt);
  if (balance.settling) json["games_to_settle"] = balance.settling->games;
  json["seed"] = count_json(balance.seed);
  json["max_plies"] = balance.max_plies;
  for (const Rung& rung : balance.ladder) json["ladder"].push_back(rung_json(rung));
  json["openings"] = Json::array();
  for (const auto& [move, advantage] : balance.openings)
    json["openings"].push_back({{"move", move}, {"advantage", estimate_json(advantage)}});
  if (!balance.openings.empty()) json["openings_player"] = balance.openings_player;
  if (balance.swap) json["swap"] = estimate_json(*balance.swap);
  if (const auto& luck = balance.luck) {
    json["luck"] = {{"luckier_side", estimate_json(luck->luckier_side)},
                    {"random_player", estimate_json(luck->random_player)}};
  }
  for (const SimpleStrategy& strategy : balance.simple_strategies) {
    json["simple_strategies"].push_back({{"strategy", strategy.name},
                                         {"opponent", strategy.opponent},
                                         {"advantage", estimate_json(strategy.advantage)},
                                         {"does_well", strategy.does_well()}});
  }
  if (const auto& unused = balance.unused)
    json["unused"] = {{"games", unused->games}, {"cells", unused->cells}, {"moves", unused->moves}};
  return json;
}

Json balance_json(const BalanceResult& result) {
  Json json = new_result(result.game.info(), result.game.rules());
  put_engine(json, "playtest", result.balance.complete);
  json["position"] = result.game.format(result.position);
  put_sides(json, result.game, result.position);
  if (result.proved && result.proved->value()) put_verdict(json, *result.proved);
  json.update(balance_keys(result.balance));
  if (const auto& settling = result.balance.settling)
    json["run"]["seconds_to_settle"] = std::ceil(settling->seconds);
  return json;
}

std::string balance_text(const BalanceResult& result) {
  const auto& [game, position, balance, proved, proved_chance] = result;
  const auto paragraph = [](const std::string& text) {
    return text.empty() ? "" : '\n' + wrapped(text);
  };
  std::string text =
      fmt::format("{}  {}\n\n", emphasised(game.info().title), game.format(position));
  if (proved_chance || (proved && proved->value())) {
    const std::string proof = proved_chance
                                  ? fmt::format("with best play, {} has a winning chance of {}.",
                                                balance_seats(game, position)[0], *proved_chance)
                                  : verdict_sentence(*game.without_chance(), position, *proved);
    text += emphasised(wrapped("Proved: " + proof)) +
            wrapped("The rest is what imperfect players will meet: estimates, with 95% intervals.");
  } else {
    text += "Estimates, not proofs, with 95% intervals.\n";
  }
  text += '\n' + emphasised(wrapped(balance_verdict_text(game, position, balance))) +
          wrapped(course_text(balance)) + '\n';
  std::vector<Row> rows = {
      {"player", "games", "first seat's points", "drawn", "plies", "against the row above"}};
  for (const Rung& rung : balance.ladder) {
    rows.push_back({rung.player, grouped(rung.advantage.samples), points_text(rung.advantage),
                    whole_percent(rung.draws),
                    rung.length ? fmt::format("{:.0f}", rung.length->estimate) : "-",
                    rung.gain ? points_text(*rung.gain) : ""});
  }
  text += text_table(rows) + paragraph(depth_text(balance)) + paragraph(luck_text(balance)) +
          paragraph(openings_text(balance));
  if (balance.openings.size() > 1) {
    constexpr std::size_t most_listed = 10;
    rows = {{"opening", "games", "its player's points"}};
    for (const auto& [move, advantage] : balance.openings) {
      if (rows.size() <= most_listed)
        rows.push_back({move, grouped(advantage.samples), points_text(advantage)});
    }
    text += openings_drawing(result) + '\n' + text_table(rows);
  }
  return text + paragraph(degenerate_text(balance)) +
         "\nA draw or an unfinished game is half a point. A ply is one player's move.\n" +
         rules_text(game.rules());
}

std::string balance_csv(const BalanceResult& result) {
  const Balance& balance = result.balance;
  std::string csv = csv_row({"figure", "player", "move", "estimate", "low", "high", "confidence",
                             "samples", "seed", "position", "rules"});
  const CsvRow setting = {balance.seed, result.game.format(result.position),
                          rules_cell(result.game)};
  const auto add = [&](const std::string& figure, const std::string& player,
                       const std::optional<Estimate>& estimate, const std::string& move = "") {
    if (!estimate) return;
    csv += csv_row(CsvRow{figure, player, move, estimate->estimate, estimate->low, estimate->high,
                          confidence_level, estimate->samples} +
                   setting);
  };
  for (const Rung& rung : balance.ladder) {
    add("advantage", rung.player, rung.advantage);
    add("draws", rung.player, rung.draws);
    add("cut_off", rung.player, rung.cut_off);
    add("length", rung.player, rung.length);
    add("gain", rung.player, rung.gain);
    for (const auto& [ending, share] : rung.endings) add("ended by: " + ending, rung.player, share);
  }
  for (const auto& [move, advantage] : balance.openings)
    add("opening", balance.openings_player, advantage, move);
  add("swap", balance.ladder.back().player, balance.swap);
  if (const auto& luck = balance.luck) {
    add("luck: luckier_side", balance.ladder.back().player, luck->luckier_side);
    add("luck: random_player", balance.ladder.back().player, luck->random_player);
  }
  for (const SimpleStrategy& strategy : balance.simple_strategies)
    add("strategy: " + strategy.name, strategy.opponent, strategy.advantage);
  return csv;
}

Json balance_section_json(const BalanceResult& result, Gallery& gallery) {
  const Balance& balance = result.balance;
  Json json = balance_keys(balance);
  Json& page = json["page"];
  page = {{"verdict", balance_verdict_text(result.game, result.position, balance)},
          {"course", course_text(balance)},
          {"depth", depth_text(balance)},
          {"openings", openings_text(balance)},
          {"degenerate", degenerate_text(balance)}};
  if (const std::vector<Spot> figures = opening_spots(result); !figures.empty()) {
    Scene scene = scene_of(*result.game.without_chance(), result.position);
    for (Spot figure : figures) {
      for (const Spot& piece : scene.picture.pieces)
        figure.layer = std::max(figure.layer, piece.layer);
      scene.picture.pieces.push_back(std::move(figure));
    }
    scene.description += ", with each opening's share of the points";
    page["picture"] = gallery.add(scene);
  }
  return json;
}

Json recommendation_json(const Recommendation& recommendation) {
  Json json = {{"move", recommendation.move}};
  if (recommendation.advantage) json["advantage"] = estimate_json(*recommendation.advantage);
  return json;
}

std::string recommendation_text(const Recommendation& recommendation) {
  std::string text =
      "A guess, not a proof: the strong player would play " + recommendation.move + '.';
  if (const auto& advantage = recommendation.advantage) {
    text += fmt::format(" In {} from there, that side took {} of the points.",
                        counted(advantage->samples, "quick game"), points_text(*advantage));
  }
  return wrapped(text);
}

}  // namespace solve::tools
