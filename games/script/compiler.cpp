#include "games/script/compiler.hpp"

#include <array>
#include <charconv>
#include <csignal>

#include <dlfcn.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "solver/base/embedded.hpp"
#include "solver/base/memory.hpp"
#include "solver/text.hpp"

namespace solve {

// The build writes it from runtime/*.h.
const EmbeddedFiles& runtime_headers();

}  // namespace solve

namespace solve::script {
namespace {

/// The compiler is a process of its own, and must fit in what --memory leaves.
constexpr std::uint64_t least_compiler_bytes = 48 << 20;
constexpr std::uint64_t most_compiler_bytes = 1 << 30;

/// It reads C from its standard input, and writes the library to descriptor 4. Only $1, a number of
/// kibibytes, varies. The vectoriser would only slow the copying of a position that was just
/// changed.
constexpr const char* build_command =
    "ulimit -d $1; ulimit -t 60; "
    "cc -x c - -c -o /dev/fd/3 -pipe -w -O2 -march=native -fPIC -ffreestanding -fbuiltin -fwrapv "
    "-ffp-contract=off -fno-math-errno -fno-tree-vectorize -fno-stack-protector "
    "-fno-asynchronous-unwind-tables && ld -shared -z noexecstack /dev/fd/3 -o /dev/fd/4";

std::vector<Tagged> words_in(const Datum& lines) {
  constexpr std::size_t digits = 16;
  std::vector<Tagged> words;
  for (const Datum& line : lines.items) {
    for (std::size_t at = 0; at < line.text.size(); at += digits) {
      std::uint64_t word = 0;
      std::from_chars(&line.text[at], &line.text[at + digits], word, 16);
      words.push_back(static_cast<Tagged>(word));
    }
  }
  return words;
}

std::string c_source(const Datum& translation) {
  std::string source = translation["settings"].text;
  source += runtime_headers().at("context");
  source += runtime_headers().at("prelude");
  for (const char* part : {"definitions", "functions"}) {
    for (const Datum& item : translation[part].items) source += item.text + '\n';
  }
  return source;
}

std::uint64_t room_for_compiler() {
  std::uint64_t bytes = most_compiler_bytes;
  while (bytes >= least_compiler_bytes && !has_room_for(bytes)) bytes = bytes / 8 * 7;
  if (bytes < least_compiler_bytes) {
    throw NotCompiled(fmt::format("--memory does not leave the {} that the compiler needs",
                                  in_bytes(least_compiler_bytes)));
  }
  return bytes;
}

/// Returns the shell's exit status, or -1. `files` become its descriptors 0 to 4.
int run_build(const std::array<int, 5>& files, const std::stop_token& cancelled) {
  std::string limit = std::to_string(room_for_compiler() >> 10);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // By way of higher numbers, since a file's own may be among the five.
  const int spare = *std::ranges::max_element(files) + 5;
  for (int index = 0; index < 5; ++index) {
    posix_spawn_file_actions_adddup2(&actions, files[index], spare + index);
  }
  for (int index = 0; index < 5; ++index) {
    posix_spawn_file_actions_adddup2(&actions, spare + index, index);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, 5);
  // In a group of its own, so that all its processes can be ended at once.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<const char*, 6> words = {"sh", "-c", build_command, "sh", limit.c_str()};
  pid_t shell = 0;
  const int failure = posix_spawn(&shell, "/bin/sh", &actions, &attributes,
                                  const_cast<char**>(words.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return -1;
  const std::stop_callback end_it(cancelled, [&] { kill(-shell, SIGKILL); });
  int status = -1;
  while (waitpid(shell, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void build(std::string_view source, const MemoryFile& library, const std::stop_token& cancelled) {
  const MemoryFile input;
  const MemoryFile messages;
  const MemoryFile object;
  if (pwrite(input.descriptor(), source.data(), source.size(), 0) != std::ssize(source)) {
    throw NotCompiled("the system has no room for the translated rules");
  }
  const int status = run_build({input.descriptor(), messages.descriptor(), messages.descriptor(),
                                object.descriptor(), library.descriptor()},
                               cancelled);
  constexpr int command_not_found = 127;
  if (status == 0) return;
  if (status == command_not_found) throw NotCompiled("there is no C compiler; install gcc");
  std::array<char, 400> text{};
  const bool has_text = pread(messages.descriptor(), text.data(), text.size() - 1, 0) > 0;
  throw NotCompiled("the C compiler failed" +
                    (has_text ? ": " + printable(trimmed(text.data())) : ""));
}

}  // namespace

MemoryFile::MemoryFile() : descriptor_(memfd_create("solve", MFD_CLOEXEC)) {
  if (descriptor_ < 0) throw NotCompiled("the system refused a file for the compiled rules");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

CompiledRules::CompiledRules(std::string_view source, const Rules& rules, bool notes_lines,
                             const std::stop_token& cancelled)
    : library_(nullptr, dlclose) {
  room_for_compiler();
  Datum translation;
  try {
    translation =
        Interpreter(source, rules, cancelled).call("translate", notes_lines ? "lines" : "");
  } catch (const ScriptError& error) {
    throw NotCompiled(printable(error.what()));
  }
  memory = words_in(translation["memory"]);
  entries = words_in(translation["entries"]);
  for (const Datum& text : translation["strings"].items) strings.push_back(text.text);
  has_negative_zero = translation["has_negative_zero"].exists;

  build(c_source(translation), library_file_, cancelled);
  const std::string path = fmt::format("/proc/self/fd/{}", library_file_.descriptor());
  library_.reset(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL));
  if (!library_) throw NotCompiled(fmt::format("the compiled rules do not load: {}", dlerror()));
  answer = reinterpret_cast<decltype(answer)>(dlsym(library_.get(), "solve_answer"));
}

}  // namespace solve::script
