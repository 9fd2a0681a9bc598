#include <set>

#include <doctest/doctest.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "solver/jobs/job_record.hpp"
#include "solver/proofs/proof_output.hpp"
#include "solver/saving/journal.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::durability_tests {

/// The inodes that this thread has synced.
thread_local std::set<ino_t> synced;

bool was_synced(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && synced.erase(status.st_ino) == 1;
}

TEST_CASE("the folder of a file that keeps unfinished work is synced when the file is made") {
  const auto game = built_in("fourmi", "size=2");
  const ScratchFolder folder;
  synced.clear();
  JobRecord record(folder.path("jobs"), Replace::only_the_same, *game, game->start());
  record.add({{JobReport::Kind::holds, {game->start()}}});
  CHECK(was_synced(folder.path()));
  CHECK(was_synced(folder.path("jobs")));

  const Journal journal(folder.path("table.partial"));
  CHECK(was_synced(folder.path()));
  const ProofOutput proof(folder.path("proof"), Replace::only_the_same, *game, game->start());
  CHECK(was_synced(folder.path()));
}

}  // namespace solve::testing::durability_tests

/// Takes the place of the C library's, since no test can cut the power.
extern "C" int fsync(int fd) {
  struct stat status {};
  if (fstat(fd, &status) == 0) solve::testing::durability_tests::synced.insert(status.st_ino);
  return static_cast<int>(syscall(SYS_fsync, fd));
}
