#include "tools/cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "solver/base/budget.hpp"
#include "solver/base/file.hpp"
#include "solver/base/replacement.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/progress.hpp"

namespace solve::tools {
namespace {

constexpr std::size_t piece_bytes = 1 << 16;

}  // namespace

Output::Output(const std::optional<std::string>& path) {
  if (!path || *path == "-") return;
  if (const auto work = solved_work_in(*path)) {
    throw InputError(fmt::format("{} is {}, which a result never replaces; choose another name",
                                 in_quotes(*path), *work));
  }
  file_ = std::make_unique<AtomicFile>(*path);
}

Output::~Output() = default;

void Output::write(std::string_view text) {
  pending_ += text;
  if (pending_.size() >= piece_bytes) flush();
}

void Output::flush() {
  if (file_) {
    file_->file().write(pending_);
  } else {
    clear_progress();
    File(STDOUT_FILENO, "to standard output").write(pending_);
  }
  pending_.clear();
}

bool Output::would_keep_the_earlier_file() const {
  return file_ && file_->replaces_a_file() && was_interrupted();
}

void Output::commit() {
  flush();
  if (would_keep_the_earlier_file()) {
    const File& unfinished = file_->file();
    Output terminal;
    for (std::uint64_t at = 0; at < unfinished.size(); at += piece_bytes) {
      terminal.write(unfinished.read_at(at, piece_bytes));
    }
    terminal.commit();
    throw Stopped("interrupted; " + unfinished.name() + " is as it was");
  }
  if (file_) file_->commit();
}

}  // namespace solve::tools
