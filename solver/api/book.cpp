// An opening book: every position near a root, with what can be proved of it.

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "solver/api/solver.hpp"
#include "solver/model/and_or_map.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// With its name and its lists of moves, while the book grows.
constexpr std::uint64_t bytes_a_book_entry = 3 * sizeof(BookEntry) + 400;

std::vector<BookEntry> positions_within(const AnyGame& game, const State& root, int plies, bool all,
                                        const Budget& budget) {
  std::vector<BookEntry> book;
  AndOrMap seen;
  const auto add = [&](const State& state, int ply) {
    if (!seen.set({all ? state : game.least_image(state)}, 0)) return;
    book.push_back({listed_position(game, state, all), ply});
  };
  add(root, 0);
  std::vector<Successor> moves;
  for (std::size_t next = 0; next < book.size() && book[next].plies < plies; ++next) {
    budget.check();
    if (book.size() * bytes_a_book_entry > budget.memory) {
      throw ResourceError(fmt::format("the book does not fit: it had reached {}; lower --plies",
                                      counted(book.size(), "position")));
    }
    game.successors(book[next].position.state, moves);
    const int ply = book[next].plies + 1;
    for (const Successor& move : moves) add(move.next, ply);
  }
  std::ranges::sort(
      book, {}, [](const BookEntry& entry) { return std::tie(entry.plies, entry.position.name); });
  return book;
}

void settle_entry(const AnyGame& game, const BestPlay& play, const Question& question,
                  const Budget& budget, BookEntry& entry) {
  const State& state = entry.position.state;
  entry.verdict = play.verdict(state, question, budget);
  const std::optional<Value> value = entry.verdict.value();
  if (!value) return;
  if (question.value_only && !game.result(state)) entry.verdict = Verdict::of(*value);
  if (!entry.verdict.outcome() && !question.value_only) return;
  entry.moves = play.moves(state, entry.verdict, budget);
  entry.complete = entry.moves.complete;
}

/// Where the named moves lead, after a symmetry.
std::set<std::pair<State, Turn>> images_after(const AnyGame& game, const BookEntry& entry,
                                              const std::vector<std::string>& names, int symmetry) {
  std::set<std::pair<State, Turn>> images;
  for (const NamedMove& move : named_moves(game, entry.position.state)) {
    if (std::ranges::count(names, move.name) == 0) continue;
    images.emplace(game.transform(move.next, symmetry), move.turn);
  }
  return images;
}

/// An entry stands for its images, and a search has not checked the symmetry below it. So each
/// image is settled too, and the entry keeps only what is proved of all.
void settle_images(const AnyGame& game, const BestPlay& play, const Question& question,
                   const Budget& budget, BookEntry& entry) {
  for (int symmetry = 1; symmetry < game.symmetry_count(); ++symmetry) {
    BookEntry image{{"", game.transform(entry.position.state, symmetry)}};
    settle_entry(game, play, question, budget, image);
    Verdict& own = entry.verdict;
    const Verdict& other = image.verdict;
    const auto is_same = [&](std::vector<std::string> BestMoves::*list) {
      return images_after(game, entry, entry.moves.*list, symmetry) ==
             images_after(game, image, image.moves.*list, 0);
    };
    entry.complete = entry.complete && image.complete;
    if (own == other && is_same(&BestMoves::best) && is_same(&BestMoves::winning)) continue;
    if (entry.complete || own.at_least > other.at_most || other.at_least > own.at_most) {
      refuse_symmetry(game, entry.position.state, image.position.state);
    }
    own = {std::min(own.at_least, other.at_least),
           std::max(own.at_most, other.at_most),
           {},
           std::min(own.no_result_within, other.no_result_within)};
    entry.moves = {};
  }
}

}  // namespace

Book Solver::book(const State& root, int plies, bool all, const Question& question,
                  const Budget& budget) {
  const Lease engines =
      lease(root, budget, {.search = SearchMemory::half, .margins = !question.value_only});
  std::vector<BookEntry> book = positions_within(game_, root, plies, all, engines.budget);
  const BestPlay play = engines.play();
  Budget quiet = engines.budget;
  quiet.progress = {};

  // The deepest positions come first, since their values settle those before them. Under a
  // deadline each gets an equal share, and what the quick ones leave goes round again.
  bool lacked_time = false;
  do {
    lacked_time = false;
    auto open = std::ranges::count(book, false, &BookEntry::complete);
    for (BookEntry& entry : std::views::reverse(book)) {
      if (entry.complete || budget.expired()) continue;
      budget.report("positions of the book", book.size() - open, book.size());
      const Budget own = engines.timed(quiet.share(1.0 / static_cast<double>(open--)), question);
      settle_entry(game_, play, question, own, entry);
      if (!engines.table && !all && !game_.symmetries_are_trusted()) {
        settle_images(game_, play, question, own, entry);
      }
      lacked_time = lacked_time || (!entry.complete && own.expired());
    }
  } while (lacked_time && budget.seconds_left() > 0.05 && !budget.expired());
  return {std::move(book), engines.how()};
}

}  // namespace solve
