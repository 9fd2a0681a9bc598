// Proofs are read apart, changed, and written again with right checksums.
#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/mman.h>

#include "solver/api/game_adapter.hpp"
#include "solver/api/solver.hpp"
#include "solver/proofs/proof_checker.hpp"
#include "tests/support/roundabout.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::proof_tests {

using Kind = ProofStep::Kind;

struct WholeProof {
  struct Part {
    Lemma lemma;
    std::vector<ProofStep> steps{};
  };
  ProofHeader header;
  std::optional<std::vector<AndOrNode>> traps{};
  std::vector<Part> parts{};
};

std::vector<ProofStep> steps_of_a_lemma(ProofReader& reader) {
  std::vector<ProofStep> steps;
  for (std::uint64_t owed = 1; owed > 0; --owed) {
    const ProofStep& step = steps.emplace_back(reader.next_step());
    if (step.kind == Kind::move) ++owed;
    if (step.kind == Kind::replies) owed += step.number;
  }
  return steps;
}

WholeProof proved(const AnyGame& game, const State& root, Engine engine = Engine::search) {
  const ScratchFolder folder;
  const Budget budget{.memory = 512 << 20};
  Solver solver(game, {.engine = engine});
  solver.prove(root, {}, folder.path("proof"), budget);

  const File file = File::open(folder.path("proof"), O_RDONLY);
  ProofReader reader(file);
  WholeProof proof{reader.header()};
  using Section = ProofReader::Section;
  for (Section section = reader.next_section(); section != Section::end;
       section = reader.next_section()) {
    if (section == Section::lemma) {
      proof.parts.push_back({reader.lemma(game), steps_of_a_lemma(reader)});
      continue;
    }
    proof.traps.emplace();
    while (const auto trap = reader.next_trap(game)) proof.traps->push_back(*trap);
  }
  return proof;
}

/// Empty if the proof passes.
std::string fault_of(const AnyGame& game, const WholeProof& proof) {
  const File file(memfd_create("proof", 0), "the proof");
  ProofWriter writer(file, game, proof.header);
  if (proof.traps) writer.add_haven(*proof.traps);
  for (const auto& [lemma, steps] : proof.parts) {
    writer.begin(lemma);
    for (const ProofStep& step : steps) writer.add(step);
  }
  writer.finish();
  try {
    ProofReader reader(file);
    check_proof(game, reader, {});
    return "";
  } catch (const BadProof& fault) {
    return fault.what();
  }
}

void check_refusal(const AnyGame& game, const WholeProof& proof, std::string_view cause) {
  const std::string fault = fault_of(game, proof);
  INFO(fault);
  CHECK(fault.find(cause) != std::string::npos);
}

TEST_CASE("both engines write proofs that pass, of wins, losses and draws") {
  for (const auto& [name, rules] : {std::pair{"fourmi", "board=triangle size=3"},
                                    {"fourmi", "size=3"},
                                    {"connect4", "columns=4 rows=3"},
                                    {"coucou", "board=triangle size=3 capture=return"}}) {
    const auto game = built_in(name, rules);
    for (const Engine engine : {Engine::retrograde, Engine::search}) {
      CHECK(fault_of(*game, proved(*game, game->start(), engine)).empty());
    }
  }
}

TEST_CASE("a move that throws the win away is refused, with its place") {
  const auto game = built_in("coucou", "board=triangle size=3");
  const auto table = solved(*game, Storage::hashed);
  const State root = play_moves(*game, game->start(), "1a1 1b1");
  WholeProof proof = proved(*game, root);
  REQUIRE(proof.header.value == Value::win);
  std::vector<Successor> moves;
  game->successors(root, moves);
  int losing = 0;
  for (std::uint32_t number = 0; number < moves.size(); ++number) {
    if (table->probe(moves[number].next).value() == Value::loss) continue;
    ++losing;
    proof.parts[0].steps[0].number = number;
    check_refusal(*game, proof, "lemma 1, step ");
  }
  CHECK(losing > 0);
  proof.parts[0].steps[0].number = moves.size();
  check_refusal(*game, proof, "step 1, at '" + game->format(root) + "': no legal move is given");
}

TEST_CASE("each missing reply is refused") {
  const auto game = built_in("fourmi", "board=triangle size=3");
  const WholeProof whole = proved(*game, game->start());
  int tried = 0;
  for (std::size_t i = 0; i < whole.parts[0].steps.size(); ++i) {
    if (whole.parts[0].steps[i].kind != Kind::replies) continue;
    WholeProof proof = whole;
    --proof.parts[0].steps[i].number;
    check_refusal(*game, proof, "step " + std::to_string(i + 1) + ", at ");
    ++tried;
  }
  CHECK(tried > 3);
}

TEST_CASE("a header or a bound that claims too much is refused") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  WholeProof draw = proved(*game, game->start());
  draw.header.value = Value::win;
  check_refusal(*game, draw, "do not add up");
  draw.header.value = Value::draw;
  draw.parts.pop_back();
  check_refusal(*game, draw, "do not add up");

  const auto fourmi = built_in("fourmi", "board=triangle size=3");
  WholeProof win = proved(*fourmi, fourmi->start());
  win.parts[0].lemma.plies = 7;
  check_refusal(*fourmi, win, "plies");
}

TEST_CASE("a draw by endless play cannot pass for a win") {
  const auto game = make_any_game<Roundabout>(Rules(Roundabout::info().options));
  WholeProof proof = proved(*game, game->start(), Engine::retrograde);
  REQUIRE(proof.header.value == Value::draw);
  REQUIRE(fault_of(*game, proof).empty());

  // Once round the loop and back to the start, with a true win wherever the opponent leaves it.
  const std::vector<ProofStep> round = {{Kind::move, 0, 100}, {Kind::replies, 2}, {Kind::move, 0},
                                        {Kind::replies, 2},   {Kind::claimed},    {Kind::finished},
                                        {Kind::finished}};
  proof.header.value = Value::win;
  proof.parts = {{{{game->start(), true}, Goal::win, 100}, round}};
  check_refusal(*game, proof,
                "step 5, at '0': the win that it cites takes too long, or is a cycle");
  proof.parts[0].steps[0].claim.reset();
  check_refusal(*game, proof, "step 5, at '0': no earlier step claims this position");
}

TEST_CASE("a false haven is refused") {
  const auto game = built_in("ludicitude");
  const WholeProof whole =
      proved(*game, game->parse("a2:b,a3:y,b3b4:y,b5,c2,d3,d4d5:b,e4 b a1a5e1e5 a1a5e1e5"));
  REQUIRE(fault_of(*game, whole).empty());
  const std::vector<AndOrNode> traps = whole.traps.value();
  for (std::size_t missing = 0; missing < traps.size(); missing += 40) {
    WholeProof proof = whole;
    proof.traps = traps;
    proof.traps->erase(proof.traps->begin() + static_cast<std::ptrdiff_t>(missing));
    check_refusal(*game, proof, "its haven is false: from '");
  }
  WholeProof proof = whole;
  proof.traps.reset();
  check_refusal(*game, proof, "this is not in the haven");
  proof = whole;
  proof.parts[1].steps = {{Kind::in_haven}};
  check_refusal(*game, proof, "lemma 2");
}

}  // namespace solve::testing::proof_tests
