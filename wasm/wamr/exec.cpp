// The command `exec`.

#include "wasm/wamr/program.h"

namespace twiddle {

Report exec_command(const Options& options) {
  Program program(options);
  program.machine.reset(options);
  const Stop stop = program.machine.finish();
  const auto [stop_name, stop_words] = STOPS[static_cast<size_t>(stop)];
  const bool has_exited = stop == Stop::exited;
  const auto exit_code = static_cast<int32_t>(program.machine.status(StatusWord::exit_code));
  const bool is_text_missing = options.until && stop != Stop::matched;
  const std::string console = program.machine.console();

  Fields value = program.counts();
  value.emplace_back("console", json_string(console));
  value.emplace_back("stop", json_string(stop_name));
  value.emplace_back("exitCode", has_exited ? decimal(exit_code) : "null");

  std::string text = harmless(console);
  if (text.ends_with('\n')) text.pop_back();
  std::string summary = std::string("The firmware ") + stop_words;
  if (has_exited) summary += " with status " + decimal(exit_code);
  if (is_text_missing) summary += ", without printing the awaited text";
  return {.value = value,
          .text = text,
          .aside = summary + ", on " + program.chip() + "\n" + columns(program.count_rows()),
          .fault = stop == Stop::fault ? std::optional(program.fault()) : std::nullopt,
          .failed = is_text_missing || (has_exited && exit_code != 0)};
}

}  // namespace twiddle
