#include "tools/views/proof_check_view.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

std::string proved_text(const CheckedProof& proved) {
  if (proved.value == Value::draw) return "each side can avoid losing, so the game is a draw";
  return fmt::format(
      "the player to move {} within {}. That bounds the distance; a faster win is not ruled out",
      proved.value == Value::win ? "wins" : "loses",
      counted(proved.within_plies.value(), "ply", "plies"));
}

std::string checked_haven_text(const CheckedHaven& haven) {
  return wrapped(fmt::format(
      "The proof leads into a haven with {}, which was checked by playing forwards from {}. {}",
      counted(haven.traps, "trap"), counted(haven.positions, "position"),
      haven.is_closed ? "Those are all that play reaches in it."
                      : "The haven is too large to visit whole, so that check relies on the game's "
                        "list of the positions where a side could run out of safe moves."));
}

}  // namespace

Json proof_check_json(const ProofCheck& check) {
  Json json = check.game ? new_result(check.game->info(), check.game->rules()) : new_result();
  put_engine(json, "verifier", !check.fault);
  if (check.game) json["position"] = check.game->format(check.root);
  if (check.fault) {
    json["error"] = *check.fault;
  } else {
    const CheckedProof& proved = check.proved;
    json["file"] = {{"format", proof_format_version},
                    {"bytes", count_json(check.bytes)},
                    {"blocks", check.blocks},
                    {"fingerprint", fmt::format("{:016x}", check.fingerprint)}};
    json["value"] = name_of(proved.value);
    json["within_plies"] = proved.within_plies ? Json(*proved.within_plies) : Json();
    json["proof"] = {{"steps", count_json(check.steps)},
                     {"positions", count_json(proved.positions)}};
    if (proved.haven) {
      json["haven"] = {{"traps", proved.haven->traps},
                       {"checked_positions", count_json(proved.haven->positions)},
                       {"visited_whole", proved.haven->is_closed}};
    }
  }
  json["passed"] = !check.fault;
  return json;
}

std::string proof_check_text(const ProofCheck& check) {
  if (check.fault) return "Verification failed: " + *check.fault + '\n';
  const AnyGame& game = *check.game;
  return wrapped(fmt::format(
             "Verified. This file proves that in {}, from {}, {}. Its {} {} replayed "
             "by the rules alone.",
             game.info().title, check.root == game.start() ? "the start" : game.format(check.root),
             proved_text(check.proved), counted(check.steps, "step"),
             check.steps == 1 ? "was" : "were")) +
         (check.proved.haven ? checked_haven_text(*check.proved.haven) : "") +
         fmt::format("Fingerprint: {:016x}\n", check.fingerprint) + rules_text(game.rules());
}

}  // namespace solve::tools
