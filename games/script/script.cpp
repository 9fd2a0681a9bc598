#include "games/script/script.hpp"

#include <atomic>

namespace solve::script {
namespace {

std::atomic<std::uint64_t> serials_given = 0;

}  // namespace

Script::Script(Source source, Rules rules, RulesMode mode)
    : source_(std::move(source)),
      rules_(std::move(rules)),
      serial_(++serials_given),
      compilation_(source_, rules_, mode),
      description_(describe()) {}

Runner& Script::find_runner() const {
  thread_local const std::uint64_t thread_serial = ++serials_given;
  std::unique_lock lock(mutex_);
  std::unique_ptr<Runner>& own = runners_[thread_serial];
  lock.unlock();
  try {
    if (!own) own = std::make_unique<Runner>(*this);
  } catch (const ScriptError& error) {
    throw source_.fault(error.line, error.what(),
                        rules_.options().empty() ? "" : "under " + rules_.as_flags());
  }
  latest = {serial_, own.get()};
  return *own;
}

Description Script::describe() {
  Interpreter& lua = runner().interpreter();
  try {
    return Description(lua.call("describe"));
  } catch (const ScriptError& error) {
    throw source_.fault(error.line, error.what());
  }
}

}  // namespace solve::script
