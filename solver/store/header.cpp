#include "solver/store/header.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve {
namespace {

using Words = std::vector<std::string>;

const Words storage_words = {"hashed", "dense"};
const Words scope_words = {"reachable", "all"};
const Words cell_words = {"wide", "odd-wins", "even-wins"};
constexpr std::string_view rule_prefix = "rule.";

class Fields {
 public:
  void add(const std::string& key, std::string value) {
    if (!fields_.emplace(key, std::move(value)).second) refuse(key);
  }
  bool has(const std::string& key) const { return fields_.contains(key); }

  const std::string& text(const std::string& key) const {
    if (!has(key)) refuse(key);
    return fields_.at(key);
  }
  std::uint64_t number(const std::string& key, std::int64_t least, std::int64_t most) const {
    const auto number = parse_integer(text(key));
    if (!number || *number < least || *number > most) refuse(key);
    return *number;
  }
  template <class Enum>
  Enum choice(const std::string& key, const Words& words) const {
    const auto found = std::ranges::find(words, text(key));
    if (found == words.end()) refuse(key);
    return static_cast<Enum>(found - words.begin());
  }

  [[noreturn]] static void refuse(const std::string& key) {
    throw DamagedTable(fmt::format("its header has no valid {}", in_quotes(key)));
  }

 private:
  std::map<std::string, std::string> fields_;
};

}  // namespace

TableHeader TableHeader::parse(std::string_view text) {
  TableHeader header;
  Fields fields;
  for (const std::string& line : split(text, '\n')) {
    if (line.empty()) continue;
    const std::size_t equals = line.find('=');
    const std::string key = line.substr(0, equals);
    if (equals == std::string::npos) Fields::refuse(key);
    fields.add(key, line.substr(equals + 1));
    if (key.starts_with(rule_prefix))
      header.rules.emplace_back(key.substr(rule_prefix.size()), fields.text(key));
  }
  header.game = fields.text("game");
  header.root = fields.text("root");
  header.storage = fields.choice<Storage>("storage", storage_words);
  header.scope = fields.choice<Scope>("scope", scope_words);
  header.cells = fields.choice<CellFormat>("cells", cell_words);
  header.encoding = fields.number("encoding", 0, INT32_MAX);
  const bool hashed = header.storage == Storage::hashed;
  header.key_bytes = fields.number("key_bytes", hashed ? 1 : 0, hashed ? sizeof(State) : 0);
  header.block_bytes = fields.number("block_bytes", 64, largest_block);
  header.stored_tiers = fields.number("stored_tiers", 1, UINT32_MAX);
  if (fields.has("win")) {
    header.counts = {fields.number("win", 0, INT64_MAX), fields.number("loss", 0, INT64_MAX),
                     fields.number("draw", 0, INT64_MAX)};
  }
  return header;
}

std::string TableHeader::text() const {
  std::string text = fmt::format("game={}\n", game);
  for (const auto& [name, value] : rules)
    text += fmt::format("{}{}={}\n", rule_prefix, name, value);
  text += fmt::format(
      "root={}\nstorage={}\nscope={}\ncells={}\nencoding={}\nkey_bytes={}\nblock_bytes={}\nstored_"
      "tiers={}\n",
      root, storage_words[static_cast<int>(storage)], scope_words[static_cast<int>(scope)],
      cell_words[static_cast<int>(cells)], encoding, key_bytes, block_bytes, stored_tiers);
  if (counts)
    text += fmt::format("win={}\nloss={}\ndraw={}\n", counts->win, counts->loss, counts->draw);
  return text;
}

void TableHeader::imply_rules(const GameInfo& info, Rules& given) const {
  if (game != info.name) {
    throw InputError(fmt::format("this is a table of {}, not of '{}'", in_quotes(game), info.name));
  }
  // An option that is newer than the table had its default, which keeps the old behaviour.
  Rules stored(info.options);
  for (const auto& [name, value] : rules) stored.set(name, value);
  for (const std::string& name : stored.names()) given.imply(name, stored.text(name), "the table");
}

}  // namespace solve
