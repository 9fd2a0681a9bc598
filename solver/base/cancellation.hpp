#pragma once

namespace solve {

/// Expires every budget, as if its time were up, or lifts that. Unlike an interrupt, it leaves
/// alone the work that has no budget, such as listing a position's moves on another thread.
void set_cancelled(bool cancelled);
bool was_cancelled();

}  // namespace solve
