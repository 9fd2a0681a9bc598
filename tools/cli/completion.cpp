#include <algorithm>

#include <fmt/format.h>

#include "tools/cli/documents.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

using Words = std::vector<std::string>;

/// What can follow some first words: "", "fourmi", "fourmi analyze" or "check".
struct Context {
  std::string words;
  Words next{};
  bool takes_a_file = false;
  bool takes_a_game_file = false;
  /// Their `choices` are the values to offer.
  Flags flags{};
};

Words suggested_values(const Option& option) {
  constexpr int most_numbers = 10;
  Words values = option.words;
  if (option.numbers && option.numbers->most - option.numbers->least < most_numbers) {
    for (int number = option.numbers->least; number <= option.numbers->most; ++number) {
      values.push_back(std::to_string(number));
    }
  }
  return values;
}

Context context_of(const Command& command) {
  Context context{.words = command.words().substr(program_name().size() + 1),
                  .flags = command.all_flags() + Flags{{"help", "", "explain this command"}}};
  if (const auto& operand = command.action.operand) {
    context.next = operand->choices;
    context.takes_a_file = operand->names_a_file();
  }
  if (command.game == nullptr) return context;
  for (const Option& option : command.game->info.options) {
    std::ranges::find(context.flags, option.name, &Flag::name)->choices = suggested_values(option);
  }
  if (command.action.name == default_action) {
    for (const Command& other : commands_of(command.game)) {
      if (other.action.name != default_action) context.next.push_back(other.action.name);
    }
  }
  return context;
}

/// The scripts put its name in place of any game file's. They cannot know that file's options.
GameEntry any_game_file() {
  return {.info = {"FILE.lua", "", ""}, .make = [](const Rules&) { return nullptr; }};
}

/// The longest first, so that the first that matches is right.
std::vector<Context> contexts_of(const Catalog& catalog) {
  std::vector<Context> contexts;
  Context top{
      .words = "",
      .next = game_names(catalog),
      .flags = {{"help", "", "list the games and commands"}, {"version", "", "the version"}}};
  for (const Command& command : commands_of(nullptr)) {
    top.next.push_back(command.action.name);
    contexts.push_back(context_of(command));
  }
  Catalog games = catalog;
  top.takes_a_game_file = game_file_support().has_value();
  if (top.takes_a_game_file) games.push_back(any_game_file());
  for (const GameEntry& game : games) {
    for (const Command& command : commands_of(&game)) contexts.push_back(context_of(command));
  }
  contexts.push_back(top);
  std::ranges::stable_sort(contexts, std::greater{},
                           [](const Context& context) { return context.words.size(); });
  return contexts;
}

Words spellings(const Flag& flag) {
  Words all = {"--" + flag.name};
  if (flag.letter != 0) all.push_back({'-', flag.letter});
  return all;
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string out;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) out += '\\';
    out += letter;
  }
  return out;
}

/// For bash and zsh.
std::string quoted_word(std::string_view text) { return '"' + escaped(text, "\"$`\\") + '"'; }

/// The flags that take no value. The word after any other flag is its value, and no action.
Words switches_of(const std::vector<Context>& contexts) {
  Words switches;
  for (const Context& context : contexts) {
    for (const Flag& flag : context.flags) {
      const std::string spelling = "--" + flag.name;
      if (flag.value.empty() && std::ranges::count(switches, spelling) == 0)
        switches.push_back(spelling);
    }
  }
  return switches;
}

/// Matches the words typed so far that are neither flags nor their values, each followed by a
/// space.
std::string case_pattern(const Context& context) {
  return context.words.empty() ? "*" : quoted_word(context.words + ' ') + '*';
}

constexpr const char* bash_frame =
    R"(# Completion of {name} for bash, written by `{name} completion bash`.
# shellcheck shell=bash

_{name}() {{
  local word=$2 previous=$3 next flags flag offer typed one is_value games
  for one in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    if [[ $one == = || ($one == -?* && $one != *=* && " {switches} " != *" $one "*) ]]; then
      is_value=yes
    else
      [[ -z $typed && $one == *.lua ]] && one=FILE.lua
      [[ $is_value || $one == -?* ]] || typed+="$one "
      is_value=
    fi
  done
  # A flag that takes a value is followed by = and those to offer, where / stands for a file.
  case $typed in
{cases}  esac
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
  offer=$next
  [[ $word == -* || -z $next ]] && offer=${{flags[*]%%=*}}
  for flag in "${{flags[@]}}"; do
    [[ $flag == "$previous="* ]] && offer=${{flag#*=}}
  done
  if [[ $offer == / ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
  else
    mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$word"
                             [[ $games ]] && compgen -f -X '!*.lua' -- "$word")
  fi
}}

complete -F _{name} {name}
)";

constexpr const char* zsh_frame = R"(#compdef {name}
# Completion of {name} for zsh, written by `{name} completion zsh`.

# Takes the first $1 of the words that name the command out of the line.
_{name}_drop() {{
  local place
  for place in ${{(Oa)places[1,$1]}}; do
    words[place]=()
    (( CURRENT-- ))
  done
}}

_{name}() {{
  local typed is_value
  local -i at
  local -a places
  for (( at = 2; at < CURRENT; at++ )); do
    if [[ $words[at] == -?* && $words[at] != *=* && " {switches} " != *" $words[at] "* ]]; then
      is_value=yes
    else
      [[ -n $is_value || $words[at] == -?* ]] || {{
        typed+="${{words[at]/#%*.lua/FILE.lua}} "
        places+=($at)
      }}
      is_value=
    fi
  done
  case $typed in
{cases}  esac
}}

if [[ ${{funcstack[1]}} == _{name} ]]; then _{name} "$@"; else compdef _{name} {name}; fi
)";

constexpr const char* fish_frame =
    R"(# Completion of {name} for fish, written by `{name} completion fish`.

function __{name}_after
    set -l typed
    set -l is_value no
    for one in (commandline -opc)[2..]
        if string match -qr -- '^-.' $one
            set is_value yes
            if contains -- $one {switches}; or string match -q -- '*=*' $one
                set is_value no
            end
        else
            test $is_value = yes; or set -a typed (string replace -r -- '.*\.lua$' FILE.lua $one)
            set is_value no
        end
    end
    set -l found ''
    for known in {known}
        if string match -q -- "$known *" "$typed "
            set found $known
            break
        end
    end
    test "$found" = "$argv[1]"
end

complete -c {name} -f
{lines})";

std::string zsh_argument(const Flag& flag, const std::string& spelling) {
  const std::string help = '[' + escaped(flag.help, "[]:\\") + ']';
  const std::string head = (flag.repeats ? "*" : "") + spelling;
  if (flag.value.empty()) return head + help;
  const std::string offer = flag.names_a_file()    ? "_files"
                            : flag.choices.empty() ? " "
                                                   : '(' + spaced(flag.choices) + ')';
  return fmt::format("{}{}{}:{}:{}", head, spelling.size() > 2 ? "=" : "", help,
                     escaped(flag.value, ":"), offer);
}

}  // namespace

std::string bash_completion(const Catalog& catalog) {
  std::string cases;
  const std::vector<Context> contexts = contexts_of(catalog);
  for (const Context& context : contexts) {
    Words flags;
    for (const Flag& flag : context.flags) {
      const std::string offer = flag.names_a_file() ? "/" : spaced(flag.choices);
      for (const std::string& spelling : spellings(flag)) {
        flags.push_back(flag.value.empty() ? spelling
                                           : quoted_word(fmt::format("{}={}", spelling, offer)));
      }
    }
    cases += fmt::format("    {})\n      next={}{}\n      flags=({}) ;;\n", case_pattern(context),
                         quoted_word(context.takes_a_file ? "/" : spaced(context.next)),
                         context.takes_a_game_file ? " games=yes" : "", spaced(flags));
  }
  return fmt::format(fmt::runtime(bash_frame), fmt::arg("name", program_name()),
                     fmt::arg("switches", spaced(switches_of(contexts))), fmt::arg("cases", cases));
}

std::string zsh_completion(const Catalog& catalog) {
  std::string cases;
  const std::vector<Context> contexts = contexts_of(catalog);
  for (const Context& context : contexts) {
    const auto depth = context.words.empty() ? 0 : 1 + std::ranges::count(context.words, ' ');
    Words arguments;
    if (context.takes_a_file) arguments.emplace_back("':file:_files'");
    if (context.takes_a_game_file) {
      arguments.push_back("':word:{compadd " + spaced(context.next) + "; _files -g \"*.lua\"}'");
    } else if (!context.next.empty()) {
      arguments.push_back("':word:(" + spaced(context.next) + ")'");
    }
    for (const Flag& flag : context.flags) {
      for (const std::string& spelling : spellings(flag)) {
        arguments.push_back(quoted_word(zsh_argument(flag, spelling)));
      }
    }
    cases += fmt::format("    {0})\n      _{3}_drop {1}\n      _arguments {2} ;;\n",
                         case_pattern(context), depth, fmt::join(arguments, " \\\n        "),
                         program_name());
  }
  return fmt::format(fmt::runtime(zsh_frame), fmt::arg("name", program_name()),
                     fmt::arg("switches", spaced(switches_of(contexts))), fmt::arg("cases", cases));
}

std::string fish_completion(const Catalog& catalog) {
  const auto quote = [](std::string_view text) { return '\'' + escaped(text, "'\\") + '\''; };
  Words known;
  std::string lines;
  const std::vector<Context> contexts = contexts_of(catalog);
  for (const Context& context : contexts) {
    if (!context.words.empty()) known.push_back(quote(context.words));
    const std::string start =
        fmt::format("complete -c {0} -n \"__{0}_after {1}\"", program_name(), quote(context.words));
    if (context.takes_a_file) lines += start + " -F\n";
    if (context.takes_a_game_file) {
      lines +=
          start + " -a '(__fish_complete_path (commandline -ct) | string match -r \".*[.]lua\")'\n";
    }
    if (!context.next.empty()) {
      lines += fmt::format("{} -a {}\n", start, quote(spaced(context.next)));
    }
    for (const Flag& flag : context.flags) {
      const std::string value = flag.value.empty()    ? ""
                                : flag.names_a_file() ? " -rF"
                                                      : " -xa " + quote(spaced(flag.choices));
      lines += fmt::format("{} -l {}{}{} -d {}\n", start, flag.name,
                           flag.letter != 0 ? fmt::format(" -s {}", flag.letter) : "", value,
                           quote(flag.help));
    }
  }
  return fmt::format(fmt::runtime(fish_frame), fmt::arg("name", program_name()),
                     fmt::arg("switches", spaced(switches_of(contexts))),
                     fmt::arg("known", spaced(known)), fmt::arg("lines", lines));
}

}  // namespace solve::tools
