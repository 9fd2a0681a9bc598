#pragma once

#include "games/script/datum.hpp"
#include "games/script/description.hpp"
#include "solver/picture.hpp"

namespace solve::script {

/// `shown` is what the library's `contents` gives: the text of each of the `cells`, and the
/// `counters`.
Picture laid_out_picture(const Layout& layout, const Datum& shown);

}  // namespace solve::script
