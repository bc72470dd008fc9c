#include "wasm/wamr/program.h"

#include <algorithm>

#include "wasm/wamr/board_choice.h"

namespace twiddle {
namespace {

[[noreturn]] void refuse_symbol(std::string message) { throw Failure{.kind = "link", .message = std::move(message)}; }

// The addresses that our linker gave to an undefined symbol (library/elf/traps.ts).
std::optional<std::string> trapped_name(const ElfFile::Symbol& symbol) {
  if (!symbol.name.starts_with(TRAP_PREFIX)) return std::nullopt;
  return std::string(symbol.name.substr(TRAP_PREFIX.size()));
}

// Fills in the detail at `{N}`, with N digits, or at `{A}`, as an address in either of the AVR's spaces.
std::string with_detail(std::string words, uint32_t detail) {
  const size_t gap = words.find('{');
  if (gap == std::string::npos) return words;
  if (words[gap + 1] != 'A') return words.replace(gap, 3, hex(detail, words[gap + 1] - '0'));
  return words.replace(gap, 3,
                       detail >= AVR_DATA_SPACE ? hex(detail - AVR_DATA_SPACE, 4) : "flash at " + hex(detail, 4));
}

}  // namespace

Program::Program(const Options& options)
    : elf(options.file), board(choose_board(elf, options)), machine(elf.bytes(), board, options) {}

const ElfFile::Symbol& Program::find(const std::string& name) const {
  const ElfFile::Symbol* local = nullptr;
  bool is_ambiguous = false;
  for (const ElfFile::Symbol& symbol : elf.symbols()) {
    if (symbol.name != name || name.empty()) continue;
    if (!symbol.is_local) return symbol;
    is_ambiguous = is_ambiguous || (local != nullptr && local->address != symbol.address);
    local = &symbol;
  }
  if (local == nullptr) {
    const char* reason = elf.section(".symtab") ? "" : ", because it has been stripped of all its symbols";
    refuse_symbol(elf.path() + " has no symbol \"" + name + "\"" + reason + ".");
  }
  if (is_ambiguous) {
    refuse_symbol("\"" + name + "\" is local to several files. Mark the one that you mean .global, or not static.");
  }
  return *local;
}

Integer Program::pointer_to(const std::string& name) const {
  const ElfFile::Symbol& symbol = find(name);
  if (!elf.is_avr()) return {.value = symbol.address + (symbol.is_function ? 1U : 0U), .bytes = 4};
  const uint32_t pointer = symbol.is_function ? symbol.address / 2 : symbol.address % AVR_DATA_SPACE;
  if (pointer <= UINT16_MAX) return {.value = pointer, .bytes = 2};
  refuse_symbol("\"" + name + "\" is at " + hex(symbol.address) + ", beyond the reach of a 16-bit pointer.");
}

std::vector<std::string> Program::undefined_names() const {
  std::vector<std::string> names;
  for (const ElfFile::Symbol& symbol : elf.symbols()) {
    const auto name = trapped_name(symbol);
    if (name && std::ranges::count(names, *name) == 0) names.push_back(*name);
  }
  return names;
}

Failure Program::fault() {
  const uint64_t code = machine.status(StatusWord::fault);
  const uint32_t detail = machine.status(StatusWord::fault_detail);
  const uint32_t pc = machine.status(StatusWord::pc);
  const auto [kind, words] = board.cpu->faults[code];
  // Where there is no code, blame the instruction that led there.
  const bool has_strayed = FaultKind(code) == FaultKind::bad_fetch && detail == pc;
  const bool has_run = machine.status(StatusWord::instructions) > 0;
  const uint32_t address = has_strayed && has_run ? machine.status(StatusWord::previous_pc) : pc;

  std::optional<uint32_t> reached;
  if (FaultKind(code) == FaultKind::breakpoint) reached = pc;
  if (std::ranges::count(FAULTS_WITH_ADDRESS, FaultKind(code)) > 0)
    reached = elf.is_avr() ? detail % AVR_DATA_SPACE : detail;
  for (const ElfFile::Symbol& symbol : elf.symbols()) {
    const auto name = trapped_name(symbol);
    if (!name || !reached || *reached - symbol.address >= symbol.size) continue;
    const std::string message = "The program reached \"" + *name + "\", which is not defined.";
    return {.kind = "undefined-symbol", .message = message, .address = address};
  }
  return {.kind = kind, .message = with_detail(words, detail), .address = address};
}

Fields Program::counts() {
  return {{"cpu", json_string(board.cpu->name)},
          {"board", json_string(board.name)},
          {"cycles", decimal(machine.status(StatusWord::cycles))},
          {"instructions", decimal(machine.status(StatusWord::instructions))}};
}

Fields Program::count_rows() {
  return {{"cycles", grouped(machine.status(StatusWord::cycles))},
          {"instructions", grouped(machine.status(StatusWord::instructions))}};
}

}  // namespace twiddle
