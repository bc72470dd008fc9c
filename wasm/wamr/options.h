// The command line, apart from the function's own arguments. docs/command-line.md is its manual.
#pragma once

#include <span>

#include "wasm/prebuilt/host_tables.inc"
#include "wasm/wamr/report.h"

namespace twiddle {

struct Options {
  bool is_exec = false;
  std::string file;
  std::string symbol;
  std::vector<std::string> arguments;
  std::optional<std::string> cpu, board, until, as, returns;
  uint32_t buffers = 0;  // 0 for the board's default.
  uint32_t stack = 0;    // Likewise.
  uint32_t ram_address = 0;
  uint32_t ram_bytes = 0;
  uint32_t seed = 1;
  uint64_t max_cycles = DEFAULT_MAX_CYCLES;
  bool interprets = false;
};

// `words` are without the program's name, and without --json.
Options parse_options(std::span<const std::string> words);

}  // namespace twiddle
