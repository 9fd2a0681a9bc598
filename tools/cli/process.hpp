// Signals and the standard streams.
#pragma once

#include <string_view>

namespace solve::tools {

/// Call it first. A closed standard stream keeps its number, so that no file of ours takes it and
/// gets what is printed. Using such a stream still fails.
void reserve_standard_streams();

/// SIGINT and SIGTERM expire every budget, so that the work can say what it proved. A second Ctrl-C
/// ends the program at once. A signal that the parent has set to be ignored stays so.
void handle_signals();
/// For a process that has nothing to save or to say.
void die_on_signals();
/// Call it last. After Ctrl-C, it ends the process by SIGINT, since only then does a shell stop the
/// loop or the script that ran it.
void pass_on_interrupt();

/// Whether a person sees standard output. Under mpirun it is always a terminal, wherever it leads.
bool prints_to_a_terminal();
/// "solve: MESSAGE" on standard error. If that cannot be written, nothing else is affected.
void complain(std::string_view message);

}  // namespace solve::tools
