// twiddle-wamr: `call` and `exec` for machines without Node. docs/wamr.md is its manual.

#include <algorithm>
#include <cstdio>

#include "wasm/wamr/program.h"

namespace twiddle {
namespace {

enum ExitStatus : uint8_t { SUCCESS, FAILURE, USAGE };

constexpr const char* HELP = R"(Usage: twiddle-wamr call FILE SYMBOL [ARG...] [options]
       twiddle-wamr exec FILE [options]

Runs a linked Cortex-M or AVR ELF file, with cycle counts and no board.

Options:
  --json                  print one JSON value, also on failure
  --cpu CPU               default: the board's, or what the file says
  --board NAME            a board with that CPU
  --max-cycles N          fault if the run takes longer
  --ram ADDRESS:BYTES     RAM beside the board's own
  --interpret             use WAMR's interpreter even if this build has the JIT

Options of call:
  --buffers ADDRESS       where buffers are laid out from
  --stack ADDRESS         the first address above the stack
  --as i16|i32            print buffers as coefficients
  --returns TYPE          also print the result as this type, such as i16 or u64
  --seed N                for random fills (default: 1)

Options of exec:
  --until TEXT            stop as soon as it has printed this, and fail if it never does
)";

void print_line(FILE* stream, const std::string& text) { std::fprintf(stream, "%s\n", text.c_str()); }

std::pair<std::string, std::string> error_member(const Failure& failure) {
  Fields error{{"kind", json_string(failure.kind)}, {"message", json_string(failure.message)}};
  if (failure.file) error.emplace_back("file", json_string(*failure.file));
  if (failure.address) error.emplace_back("address", decimal(*failure.address));
  return {"error", json_object(error)};
}

void print_error(const Failure& failure) {
  print_line(stderr,
             harmless((failure.address ? "at " + hex(*failure.address) + ": " : "") + "error: " + failure.message));
}

void print_report(Report report, bool wants_json) {
  if (wants_json) {
    if (report.fault) report.value.push_back(error_member(*report.fault));
    return print_line(stdout, json_object(report.value));
  }
  if (!report.text.empty() || !report.aside) print_line(stdout, report.text);
  std::fflush(stdout);
  if (report.aside) print_line(stderr, *report.aside);
  if (report.fault) print_error(*report.fault);
}

ExitStatus run_command_line(std::vector<std::string> words) {
  const bool wants_json = std::erase(words, "--json") > 0;
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  if (has("--help") || has("-h") || has("--version") || has("-V")) {
    print_line(stdout, has("--help") || has("-h") ? std::string(HELP) + ARGUMENT_HELP : VERSION);
    return SUCCESS;
  }
  try {
    const Options options = parse_options(words);
    const Report report = options.is_exec ? exec_command(options) : call_command(options);
    print_report(report, wants_json);
    return report.failed || report.fault ? FAILURE : SUCCESS;
  } catch (const Failure& failure) {
    if (wants_json) {
      print_line(stdout, json_object({error_member(failure)}));
    } else {
      print_error(failure);
    }
    return failure.address ? FAILURE : USAGE;
  }
}

}  // namespace
}  // namespace twiddle

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory gets this far.
int main(int count, char** words) { return twiddle::run_command_line({words + 1, words + count}); }
