#include "solver/store/header.hpp"

#include <algorithm>
#include <charconv>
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
  explicit Fields(std::string_view text) {
    for (const std::string& line : split(text, '\n')) {
      if (line.empty()) continue;
      const std::size_t equals = line.find('=');
      const std::string key = line.substr(0, equals);
      if (equals == std::string::npos || has(key)) refuse(key);
      fields_.emplace(key, line.substr(equals + 1));
      keys_.push_back(key);
    }
  }

  /// In the order of the lines.
  const Words& keys() const { return keys_; }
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
  std::uint64_t digest(const std::string& key) const {
    const std::string& digits = text(key);
    std::uint64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    if (fmt::format("{:016x}", number) != digits) refuse(key);
    return number;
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
  Words keys_;
};

}  // namespace

TableSubject TableSubject::parse(std::string_view text) {
  const Fields fields(text);
  TableSubject subject{
      {fields.text("game")}, fields.text("root"), fields.choice<Storage>("storage", storage_words)};
  for (const std::string& key : fields.keys()) {
    if (key.starts_with(rule_prefix)) {
      subject.rules.emplace_back(key.substr(rule_prefix.size()), fields.text(key));
    }
  }
  if (fields.has("source")) subject.source_digest = fields.digest("source");
  return subject;
}

std::string TableSubject::text() const {
  std::string text = fmt::format("game={}\n", game);
  if (source_digest) text += fmt::format("source={:016x}\n", *source_digest);
  for (const auto& [name, value] : rules) {
    text += fmt::format("{}{}={}\n", rule_prefix, name, value);
  }
  return text +
         fmt::format("root={}\nstorage={}\n", root, storage_words[static_cast<int>(storage)]);
}

TableHeader TableHeader::parse(std::string_view text) {
  const Fields fields(text);
  TableHeader header{TableSubject::parse(text)};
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
  std::string text =
      TableSubject::text() +
      fmt::format(
          "scope={}\ncells={}\nencoding={}\nkey_bytes={}\nblock_bytes={}\nstored_tiers={}\n",
          scope_words[static_cast<int>(scope)], cell_words[static_cast<int>(cells)], encoding,
          key_bytes, block_bytes, stored_tiers);
  if (counts)
    text += fmt::format("win={}\nloss={}\ndraw={}\n", counts->win, counts->loss, counts->draw);
  return text;
}

void TableSubject::imply_rules(const GameInfo& info, Rules& given) const {
  // A game file may have been renamed. Its digest tells whether it is the same.
  if (game != info.name && !(source_digest && lower_case(info.name).ends_with(".lua"))) {
    throw InputError(fmt::format("this is a table of {}, not of '{}'", in_quotes(game), info.name));
  }
  const Rules stored = rules_for(info);
  for (const std::string& name : stored.names()) given.imply(name, stored.text(name), "the table");
}

}  // namespace solve
