#include "games/script/script.hpp"

#include <atomic>

namespace solve::script {
namespace {

std::atomic<std::uint64_t> scripts_made = 0;

}  // namespace

Script::Script(Source source, Rules rules)
    : source_(std::move(source)),
      rules_(std::move(rules)),
      serial_(++scripts_made),
      description_(describe()) {}

Interpreter& Script::interpreter() const {
  thread_local std::uint64_t last_serial = 0;
  thread_local Interpreter* last = nullptr;
  if (last_serial == serial_) return *last;
  std::unique_lock lock(mutex_);
  std::unique_ptr<Interpreter>& own = interpreters_[std::this_thread::get_id()];
  lock.unlock();
  if (!own) own = loaded();
  last_serial = serial_;
  last = own.get();
  return *own;
}

Description Script::describe() {
  Interpreter& lua = interpreter();
  start_.assign(lua.successors(), lua.successors() + lua.words());
  try {
    return Description(lua.call("describe"));
  } catch (const Objection& objection) {
    throw source_.fault(objection.line, objection.what());
  }
}

std::unique_ptr<Interpreter> Script::loaded() const {
  auto lua = std::make_unique<Interpreter>();
  try {
    for (const std::string& name : rules_.names())
      lua->call("choose", name + ' ' + rules_.text(name));
    lua->load(source_.text());
  } catch (const Objection& objection) {
    throw source_.fault(objection.line, objection.what(),
                        rules_.options().empty() ? "" : "under " + rules_.as_flags());
  }
  return lua;
}

}  // namespace solve::script
