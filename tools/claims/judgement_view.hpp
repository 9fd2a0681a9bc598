#pragma once

#include <string>
#include <vector>

#include "tools/claims/judgement.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

Json judgements_json(const std::vector<Judgement>& judgements);
std::string judgements_text(const std::vector<Judgement>& judgements);
std::string judgements_csv(const std::vector<Judgement>& judgements);

}  // namespace solve::tools
