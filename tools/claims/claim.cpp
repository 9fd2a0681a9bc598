#include "tools/claims/claim.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "solver/analysis/measures/measures.hpp"
#include "solver/odds/choices.hpp"
#include "solver/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/input/document.hpp"
#include "tools/results/balance_result.hpp"
#include "tools/results/playtest_result.hpp"

namespace solve::tools {
namespace {

using Words = std::vector<std::string>;
using Kind = Quantity::Kind;

constexpr int format_version = 1;

Words joined(Words some, const Words& others) {
  some.insert(some.end(), others.begin(), others.end());
  return some;
}

/// One value, or a list of them.
Words texts_of(const Node& node) {
  if (!node.is_array()) return {node.text()};
  Words texts;
  for (const Node& item : node.items()) texts.push_back(item.text());
  return texts;
}

std::size_t word_index(const Node& node, std::string_view kind, const Words& words) {
  const auto found = std::ranges::find(words, lower_case(trimmed(node.text())));
  if (found == words.end()) node.fail(unknown_name(kind, node.text(), words));
  return found - words.begin();
}

const GameEntry& game_at(const Node& node, const Catalog& catalog) {
  if (names_a_game_file(node.text())) {
    const auto path = std::filesystem::path(node.file_name()).parent_path() / node.text();
    return *at_place(node, [&] { return &game_in_file(path.lexically_normal()); });
  }
  return catalog[word_index(node, "game", game_names(catalog))];
}

/// A null would read as absent, and so drop an assertion or a condition unseen.
void allow_only(const Node& node, const Words& keys) {
  node.allow_keys(keys);
  for (const Node& member : node.members()) {
    if (member.is_null()) member.fail("is null; give it a value, or leave it out");
  }
}

void set_rules(const Node& holder, Rules& rules) {
  const std::optional<Node> node = holder.find("rules");
  if (!node) return;
  for (const Node& member : node->members()) {
    const std::string& value = member.text();
    at_place(member, [&] { rules.set(member.key(), value); });
  }
}

const Words situation_keys = {"rules", "position", "moves", "move", "playtest"};

class ClaimReader {
 public:
  ClaimReader(const Node& file, const Node& claim, const Catalog& catalog,
              const ClaimSetting* setting)
      : claim_(claim) {
    allow_only(claim,
               joined(joined({"id", "note", "game", "for_each", "engine", "depth", "value",
                              "distance", "measure", "estimate", "balance", "slip", "tolerance"},
                             situation_keys),
                      relation_names()));
    const std::optional<Node> name = claim.find("game") ? claim.find("game") : file.find("game");
    if (!name && setting == nullptr) {
      claim.fail("names no game; add \"game\" here or at the top of the file");
    }
    game_ = name ? &game_at(*name, catalog) : &setting->game;
    if (setting != nullptr && game_ != &setting->game) {
      name->fail("is not the game of this sweep, whose rules would then not bear on the claim");
    }
    rules_ = setting != nullptr ? setting->rules : Rules(game_->info.options);
    const std::optional<Node> shared_game = file.find("game");
    if (!shared_game || &game_at(*shared_game, catalog) == game_) set_rules(file, rules_);
    set_rules(claim, rules_);
    if (setting != nullptr) rules_ = with_variant(rules_, setting->varied);
  }

  std::vector<Variant> variants() const {
    const std::optional<Node> for_each = claim_.find("for_each");
    if (!for_each) return {{}};
    std::vector<Axis> axes;
    for (const Node& member : for_each->members()) {
      Words values = texts_of(member);
      if (values.empty()) member.fail("lists no value, so nothing would be checked");
      if (values.size() == 1 && lower_case(trimmed(values[0])) == "all") values.clear();
      axes.push_back(at_place(member, [&] { return Axis(rules_, member.key(), values); }));
    }
    return at_place(*for_each, [&] { return variants_of(axes); });
  }

  Case read_case(const Variant& variant) const {
    Case own{variant, target({claim_}, variant), {}};
    for (const Kind kind : {Kind::value, Kind::distance}) {
      const Quantity quantity{kind, kind == Kind::value ? "value" : "distance"};
      const std::optional<Node> node = claim_.find(quantity.name);
      if (!node) continue;
      if (game_->make_with_chance) node->fail(odds_advice());
      if (!is_two_player(*game_))
        node->fail(game_->info.title + " has no values; claim an \"estimate\"");
      if (node->is_object()) {
        allow_only(*node, relation_names());
        add_bounds(*node, quantity, own);
      } else {
        own.assertions.push_back({quantity, Relation::equals, other(*node, quantity, variant)});
      }
    }
    if (const std::optional<Node> node = claim_.find("balance")) {
      if (!is_two_player(*game_) && !game_->make_with_chance)
        node->fail("does not apply to " + game_->info.title);
      for (const char* key : {"estimate", "move", "tolerance"}) {
        if (claim_.find(key)) claim_.at(key).fail("cannot share a claim with \"balance\"");
      }
      const std::size_t favour = word_index(*node, "verdict", {"second", "even", "first"});
      own.assertions.push_back(
          {{Kind::balance, "balance"}, Relation::equals, static_cast<double>(favour)});
    }
    if (const std::optional<Quantity> quantity = named_quantity(own.target))
      add_bounds(claim_, *quantity, own);
    if (own.assertions.empty()) {
      claim_.fail(
          "asserts nothing; give it a \"value\", a \"distance\", a \"measure\", an \"estimate\" or "
          "a \"balance\"");
    }
    return own;
  }

 private:
  std::string odds_advice() const {
    return game_->info.title +
           " has odds instead; claim the \"measure\" chance, expected_score or expected_turns";
  }

  /// Each layer overrides the one before: the claim, then a variant that it is compared with.
  ClaimTarget target(const std::vector<Node>& layers, const Variant& variant) const {
    const auto last = [&](const char* key) {
      std::optional<Node> found;
      for (const Node& layer : layers) {
        if (layer.find(key)) found = layer.find(key);
      }
      return found;
    };
    ClaimTarget own{game_, at_place(claim_, [&] { return with_variant(rules_, variant); }), {}, {}};
    if (layers.size() > 1) set_rules(layers.back(), own.rules);
    if (const auto playtest = last("playtest")) add_playtest(*playtest, own.arguments);
    for (const Flag& flag : position_flags() + engine_flags()) {
      const std::optional<Node> node = last(flag.name.c_str());
      if (!node) continue;
      const bool names_a_position = flag.name == "position" || flag.name == "moves";
      if (!is_two_player(*game_) && !(game_->make_with_chance && names_a_position))
        node->fail("does not apply to " + game_->info.title);
      const std::string text = fmt::to_string(fmt::join(texts_of(*node), " "));
      at_place(*node, [&] { own.arguments.add(flag, text); });
    }
    const std::optional<Node> move = last("move");
    if (move) own.move = move->text();
    if (game_->make_with_chance) {
      at_place(layers.back(), [&] { odds_root(*game_->make_with_chance(own.rules), own); });
    }
    if (!is_two_player(*game_)) return own;
    at_place(layers.back(), [&] {
      const Study study(*game_, own.rules, own.arguments, {});
      own.rules = study.game().rules();
      if (own.move) typed_move(study.game(), study.root(), *own.move);
    });
    return own;
  }

  void add_playtest(const Node& node, Arguments& arguments) const {
    Playtester playtester = playtester_of(*game_);
    if (claim_.find("balance")) {
      playtester.flags = balance_flags();
      playtester.check = balance_settings;
    } else if (!claim_.find("estimate")) {
      node.fail("is only for a claim about an \"estimate\" or a \"balance\"");
    }
    const Flags& flags = playtester.flags;
    Words names;
    for (const Flag& flag : flags) names.push_back(flag.name);
    allow_only(node, names);
    for (const Flag& flag : flags) {
      const std::optional<Node> member = node.find(flag.name);
      if (!member) continue;
      const std::string text = fmt::to_string(fmt::join(texts_of(*member), ","));
      at_place(*member, [&] {
        arguments.add(flag, text);
        playtester.check(arguments);
      });
    }
  }

  std::optional<Quantity> named_quantity(const ClaimTarget& subject) const {
    const std::optional<Node> measure = claim_.find("measure");
    const std::optional<Node> estimate = claim_.find("estimate");
    const std::optional<Node> slip = claim_.find("slip");
    if (measure && estimate)
      estimate->fail("cannot share a claim with \"measure\"; write two claims");
    if ((measure || estimate) && claim_.find("move")) {
      claim_.at("move").fail(
          "goes with \"value\" or \"distance\"; put it in \"moves\" to measure what follows it");
    }
    std::optional<Quantity> quantity;
    if (game_->make_with_chance && (estimate || measure)) {
      if (estimate) estimate->fail(odds_advice());
      quantity = {Kind::odds, odds::key_of(game_->make_with_chance(subject.rules)->traits().goal)};
      word_index(*measure, "measure", {quantity->name});
    } else if (estimate) {
      const Words names = playtester_of(*game_).figures;
      quantity = {Kind::estimate, names[word_index(*estimate, "estimate", names)]};
    } else if (measure) {
      if (!is_two_player(*game_))
        measure->fail(game_->info.title + " has no exact measures; claim an \"estimate\"");
      const std::string& name = measure->text();
      const Measure* own = at_place(*measure, [&] { return &measure_named(name); });
      if (own->unit == Measure::Unit::list)
        measure->fail("is a list; claim a \"move\" and its \"value\"");
      quantity = {Kind::measure, own->name};
      if (own->by_slip) quantity->slip = slip ? slip->real() : default_slip;
      if (quantity->slip && (*quantity->slip < 0 || *quantity->slip > 1))
        slip->fail("must be from 0 to 1");
    }
    if (slip && !(quantity && quantity->slip))
      slip->fail("is only for a measure that depends on it, such as survival");
    for (const std::string& relation : relation_names()) {
      if (!quantity && claim_.find(relation))
        claim_.at(relation).fail("needs a \"measure\" or an \"estimate\" to bound");
    }
    return quantity;
  }

  void add_bounds(const Node& node, const Quantity& quantity, Case& own) const {
    const std::size_t before = own.assertions.size();
    for (std::size_t relation = 0; relation < relation_names().size(); ++relation) {
      if (const std::optional<Node> bound = node.find(relation_names()[relation])) {
        own.assertions.push_back(
            {quantity, static_cast<Relation>(relation), other(*bound, quantity, own.variant)});
      }
    }
    if (own.assertions.size() == before) {
      node.fail(
          fmt::format("says nothing about {}; add {}", quantity.name, listed(relation_names())));
    }
  }

  std::variant<double, ClaimTarget> other(const Node& node, const Quantity& quantity,
                                          const Variant& variant) const {
    if (node.is_object()) {
      allow_only(node, situation_keys);
      if (node.members().empty()) node.fail("is empty, and would compare the claim with itself");
      if (node.find("move") && quantity.kind != Kind::value && quantity.kind != Kind::distance) {
        node.at("move").fail("goes with \"value\" or \"distance\"");
      }
      return target({claim_, node}, variant);
    }
    const auto unit =
        quantity.kind == Kind::measure ? measure_named(quantity.name).unit : Measure::Unit::number;
    if (quantity.kind == Kind::value || unit == Measure::Unit::value) {
      return static_cast<double>(word_index(node, "value", {"loss", "draw", "win"}));
    }
    if (quantity.kind == Kind::distance)
      return static_cast<double>(node.integer(0, Outcome::max_distance));
    const std::string_view text = trimmed(node.text());
    const auto percentage =
        text.ends_with('%') ? parse_real(text.substr(0, text.size() - 1)) : std::nullopt;
    const double figure = percentage ? *percentage / 100 : node.real();
    const bool is_chance = quantity.kind == Kind::odds && quantity.name == "chance";
    if ((unit == Measure::Unit::share || is_chance) && std::abs(figure) > 1) {
      node.fail(fmt::format("{} is a share, from 0 to 1; for a percentage, write \"{}%\"",
                            quantity.name, text));
    }
    return figure;
  }

  const Node& claim_;
  const GameEntry* game_ = nullptr;
  Rules rules_;
};

}  // namespace

State odds_root(const odds::ChanceGame& game, const ClaimTarget& target) {
  const auto position = target.arguments.text("position");
  return odds::play_branches(game, position ? game.parse(*position) : game.start(),
                             target.arguments.text("moves").value_or(""));
}

const std::vector<std::string>& relation_names() {
  static const Words names = {"equals", "differs_from", "at_least", "at_most", "above", "below"};
  return names;
}

std::vector<Claim> read_claims(const Node& file, const Catalog& catalog,
                               const ClaimSetting* setting) {
  allow_only(file, {"$schema", "schema", "note", "game", "rules", "claims"});
  if (const auto version = file.find("schema"); version && version->integer() != format_version) {
    version->fail(fmt::format("this program reads claim files of schema {}", format_version));
  }
  if (const auto game = file.find("game")) {
    Rules rules(game_at(*game, catalog).info.options);
    set_rules(file, rules);
  }
  const Node list = file.at("claims");
  const std::vector<Node> nodes = list.items();
  if (nodes.empty()) list.fail("holds no claim, so nothing would be checked");
  if (nodes.size() > most_claims)
    list.fail(fmt::format("holds more than {} claims, which is the limit", grouped(most_claims)));

  std::vector<Claim> claims;
  std::size_t cases = 0;
  for (const Node& node : nodes) {
    cases += ClaimReader(file, node, catalog, setting).variants().size();
    if (cases > most_variants) {
      node.fail(fmt::format("takes the file past {} combinations, which is the limit",
                            grouped(most_variants)));
    }
  }
  for (const Node& node : nodes) {
    const ClaimReader reader(file, node, catalog, setting);
    Claim claim;
    claim.id = node.find("id") ? node.at("id").text() : fmt::format("claim {}", claims.size() + 1);
    if (std::ranges::count(claims, claim.id, &Claim::id) > 0)
      node.fail("has the id of an earlier claim");
    if (const auto note = node.find("note")) claim.note = note->text();
    if (const auto tolerance = node.find("tolerance")) {
      claim.tolerance = tolerance->real();
      if (claim.tolerance < 0) tolerance->fail("cannot be negative");
      if (node.find("value") || node.find("distance"))
        tolerance->fail("cannot share a claim with \"value\" or \"distance\", which are exact");
    }
    for (const Variant& variant : reader.variants())
      claim.cases.push_back(reader.read_case(variant));
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace solve::tools
