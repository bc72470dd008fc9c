#include "wasm/wamr/board_choice.h"

#include <algorithm>
#include <array>

#include "wasm/wamr/text.h"

namespace twiddle {
namespace {

// What a file says about the chip that it was built for. library/elf/target.ts explains each source.
struct Target {
  std::string cpu;  // Empty if it does not say. It may be a core that is not emulated.
  std::string board;
  uint32_t avr_family = 0;
  bool is_arm_state = false;
};

// From "Addenda to, and Errata in, the ABI for the Arm Architecture".
enum Tag : uint8_t {
  FILE_SCOPE = 1,
  RAW_NAME = 4,
  NAME = 5,
  ARCHITECTURE = 6,
  PROFILE = 7,
  FLOATING_POINT = 10,
  COMPATIBILITY = 32
};
enum Architecture : uint8_t { V7 = 10, V6_M, V6S_M, V7E_M };
constexpr uint32_t FLOATING_POINT_V5 = 7;

enum AvrFamily : uint8_t { UNSTATED = 2, LONG_RETURNS = 6, OTHER_CORES = 100, FAMILY_MASK = 0x7f };

struct Attributes {
  std::string name;
  std::array<uint32_t, COMPATIBILITY> numbers{};
};

Attributes read_attributes(ByteReader reader) {
  Attributes attributes;
  if (reader.read<char>() != 'A' || reader.at_end()) return attributes;
  // Each length counts itself and what stands before it in its part.
  ByteReader vendor = reader.take(reader.read<uint32_t>() - 4);
  if (vendor.string() != "aeabi" || vendor.read<uint8_t>() != FILE_SCOPE) return attributes;
  for (ByteReader list = vendor.take(vendor.read<uint32_t>() - 5); !list.at_end();) {
    const uint32_t tag = list.leb128();
    if (tag == COMPATIBILITY) list.leb128();
    if (tag == NAME) {
      attributes.name = list.string();
    } else if (tag == RAW_NAME || tag == COMPATIBILITY || (tag > COMPATIBILITY && tag % 2 == 1)) {
      list.string();
    } else if (const uint32_t number = list.leb128(); tag < COMPATIBILITY) {
      attributes.numbers[tag] = number;
    }
  }
  return attributes;
}

// Clang names the core, and GCC only its architecture.
std::string cortex_of(const Attributes& attributes) {
  if (std::string name = lower_case(attributes.name); name.starts_with("cortex-m")) return name;
  switch (attributes.numbers[ARCHITECTURE]) {
    case V7:
      return "cortex-m3";
    case V6_M:
    case V6S_M:
      return "cortex-m0plus";
    case V7E_M:
      return attributes.numbers[FLOATING_POINT] >= FLOATING_POINT_V5 ? "cortex-m7" : "cortex-m4";
    default:
      return "Armv8-M";
  }
}

std::string_view stated_board(const ElfFile& elf) {
  if (auto ours = elf.section(".twiddle.board")) return ours->string();
  const auto note = elf.section(".note.gnu.avr.deviceinfo");
  if (!note) return "";
  // After the note's header come the bounds of three memories, a table of offsets, and the strings that they find.
  ByteReader reader = note->from(16 + 6 * 4);
  const auto name_offset = reader.take(reader.read<uint32_t>() - 4).read<uint32_t>();
  return reader.from(name_offset).string();
}

Target read_target(const ElfFile& elf) {
  const std::string board(stated_board(elf));
  if (elf.is_avr()) return {.cpu = "avr", .board = board, .avr_family = elf.flags() & FAMILY_MASK};
  const auto section = elf.section(".ARM.attributes");
  const Attributes attributes = section ? read_attributes(*section) : Attributes{};
  if (attributes.numbers[PROFILE] == 'M') return {.cpu = cortex_of(attributes), .board = board};
  const auto marks_arm = [](const ElfFile::Symbol& each) { return each.name == "$a" || each.name.starts_with("$a."); };
  return {.cpu = "", .board = "", .is_arm_state = std::ranges::any_of(elf.symbols(), marks_arm)};
}

const Board* first_board(const auto& wanted) {
  const auto* board = std::ranges::find_if(BOARDS, wanted);
  return board == std::end(BOARDS) ? nullptr : board;
}

const Cpu* cpu_named(const std::string& name) {
  const auto* cpu = std::ranges::find(CPUS, lower_case(name), &Cpu::name);
  return cpu == std::end(CPUS) ? nullptr : cpu;
}

const Cpu& find_cpu(const std::string& name) {
  if (const Cpu* cpu = cpu_named(name)) return *cpu;
  misuse("There is no CPU \"" + name + "\". The CPUs are " + CPU_NAMES + ".");
}

const Board& find_board(const std::optional<std::string>& cpu_name, const std::string& name) {
  const Cpu* cpu = cpu_name ? &find_cpu(*cpu_name) : nullptr;
  const Board* board = first_board([&](const Board& each) { return each.name == lower_case(name); });
  if (board != nullptr && (cpu == nullptr || board->cpu == cpu)) return *board;
  std::vector<std::string> names;
  for (const Board& each : BOARDS) {
    if (cpu == nullptr || each.cpu == cpu) names.emplace_back(each.name);
  }
  const std::string problem = board != nullptr ? "The board " + lower_case(name) + " is for " + board->cpu->name
                                               : "There is no board \"" + name + "\"";
  misuse(problem + ". The " + (cpu_name ? *cpu_name + " " : "") + "boards are " + joined(names, ", ") + ".");
}

// A return address has three bytes on the largest AVRs, which moves the arguments on the stack and slows each call.
bool returns_alike(const Target& target, const Board& board) {
  if (target.avr_family == 0 || target.avr_family == UNSTATED) return true;
  return (target.avr_family == LONG_RETURNS) == (board.avr_family == LONG_RETURNS);
}

void refuse_arm_state(const ElfFile& elf, const Target& target) {
  if (!target.is_arm_state) return;
  refuse_file(elf.path(), "holds Arm-state code, and a Cortex-M runs only Thumb. Build it with -mthumb and -mcpu");
}

const Cpu& stated_cpu(const ElfFile& elf, const Target& target) {
  refuse_arm_state(elf, target);
  if (const Cpu* cpu = cpu_named(target.cpu)) return *cpu;
  const std::string problem = target.cpu.empty() ? " does not say which CPU it is for"
                                                 : " was built for " + target.cpu +
                                                       ", which is not emulated. Another core's cycles would differ";
  misuse(elf.path() + problem + ". Name one with --cpu: " + CPU_NAMES + ".");
}

// The CPU's first board among those with the strongest claim.
const Board& default_board(const ElfFile& elf, const Target& target, const Options& options) {
  const Cpu& cpu = options.cpu ? find_cpu(*options.cpu) : stated_cpu(elf, target);
  return *std::ranges::max_element(BOARDS, {}, [&](const Board& board) {
    // No other Arm board has its flash at 0.
    const bool is_linked_for_mps2 = options.is_exec && board.is_mps2 && elf.has_contents_at(board.flash_address);
    return std::array{board.cpu == &cpu, board.name == target.board, is_linked_for_mps2, returns_alike(target, board)};
  });
}

// One Cortex-M may be given another's code: its cycles are still its own, and an instruction that it lacks faults.
void check_runs_on(const ElfFile& elf, const Target& target, const Board& board) {
  if (elf.is_avr() != board.cpu->is_avr) {
    const std::string advice =
        cpu_named(target.cpu) != nullptr ? "Use --cpu " + target.cpu : "Name its own CPU with --cpu";
    refuse_file(elf.path(), std::string("holds ") + (elf.is_avr() ? "AVR" : "Arm") +
                                " code, which is the wrong architecture for the " + board.cpu->title + ". " + advice);
  }
  refuse_arm_state(elf, target);
  const std::string chip_flag = std::string("-mmcu=") + board.name;
  if (target.avr_family >= OTHER_CORES) {
    refuse_file(
        elf.path(),
        "was built for an XMEGA or tinyAVR core, whose cycles differ from a megaAVR's. Build it with " + chip_flag);
  }
  if (returns_alike(target, board)) return;
  const Board* other = first_board([&](const Board& each) { return each.cpu->is_avr && returns_alike(target, each); });
  refuse_file(elf.path(), "was built for avr" + decimal(target.avr_family) +
                              ", whose return addresses differ in size from the " + board.title + "'s. Use --board " +
                              other->name + ", or build it with " + chip_flag);
}

}  // namespace

const Board& choose_board(const ElfFile& elf, const Options& options) {
  const Target target = read_target(elf);
  const Board& board = options.board ? find_board(options.cpu, *options.board) : default_board(elf, target, options);
  check_runs_on(elf, target, board);
  return board;
}

}  // namespace twiddle
