#include "emulator/emulator.h"

#include "emulator/avr/core.h"
#include "emulator/thumb/core.h"

namespace twiddle {
namespace {

constexpr uint64_t MAX_MAPPED_BYTES = 64 << 20;

bool is_avr(const Board& board) { return board.instruction_set == InstructionSet::avr; }

uint32_t data_space(const Board& board) { return is_avr(board) ? avr::Core::DATA_SPACE : thumb::Core::DATA_SPACE; }

AddressRange in_data_space(const Board& board, AddressRange range) { return range.moved_up(data_space(board)); }

AddressRange load_image(const Elf::Segment& segment) {
  return {.address = segment.load_address, .bytes = static_cast<uint32_t>(segment.contents.size())};
}

// An AVR file may also describe EEPROM, fuses and lock bits, which no instruction addresses.
bool is_addressable(const Board& board, const Elf::Segment& segment) {
  return !is_avr(board) || segment.range.address < AVR_DATA_SPACE + 0x10000;
}

std::vector<Memory::Mapping> mappings(const Board& board, const Elf& elf, AddressRange extra_ram) {
  std::vector<Memory::Mapping> result{{.range = in_data_space(board, board.ram), .writable = true},
                                      {.range = in_data_space(board, extra_ram), .writable = true}};
  for (const Elf::Segment& segment : elf.segments()) {
    if (!is_addressable(board, segment)) continue;
    result.push_back({.range = segment.range, .writable = segment.writable});
    result.push_back({.range = load_image(segment), .writable = false});
  }
  return result;
}

Memory loaded_memory(const Board& board, const Elf& elf, AddressRange extra_ram) {
  Memory memory(mappings(board, elf, extra_ram));
  for (const Elf::Segment& segment : elf.segments()) {
    if (!is_addressable(board, segment)) continue;
    // A call skips the start-up code, so initialised data is put in place as well as in its load image.
    memory.fill(segment.load_address, segment.contents);
    memory.fill(segment.range.address, segment.contents);
  }
  return memory;
}

// At reset only the load images are in place. The start-up code copies them to wherever they belong.
Memory memory_at_reset(const Board& board, const Elf& elf, AddressRange extra_ram) {
  std::vector<Memory::Mapping> all = mappings(board, elf, extra_ram);
  if (board.peripherals.is_mps2) all.push_back({.range = board.flash, .writable = true});
  for (const Elf::Segment& segment : elf.segments()) {
    const bool is_copied = is_addressable(board, segment) && segment.load_address != segment.range.address;
    if (is_copied) all.push_back({.range = segment.range, .writable = true});
  }
  Memory memory(std::move(all));
  for (const Elf::Segment& segment : elf.segments()) {
    if (is_addressable(board, segment)) memory.fill(segment.load_address, segment.contents);
  }
  return memory;
}

// The chips show their flash at 0 too, and a boot loader starts an image by the table at its beginning.
uint32_t vector_table_of(const Elf& elf) {
  uint32_t lowest = UINT32_MAX;
  for (const Elf::Segment& segment : elf.segments()) {
    if (!segment.contents.empty()) lowest = std::min(lowest, segment.load_address);
  }
  return lowest;
}

// By the names in libgcc for AVR, and in newlib's libnosys.
std::optional<uint32_t> exit_loop_of(const Board& board, const Elf& elf) {
  const std::optional<uint32_t> symbol = elf.symbol(is_avr(board) ? "__stop_program" : "_exit");
  return symbol ? std::optional(*symbol & ~1U) : std::nullopt;
}

std::unique_ptr<Run> new_run(const Board& board, Memory& memory, fast::Settings settings) {
  if (is_avr(board)) return std::make_unique<RunOn<avr::Core>>(board, memory, settings);
  return std::make_unique<RunOn<thumb::Core>>(board, memory, settings);
}

}  // namespace

Refusal Emulator::check(const Board& board, const Elf& elf, AddressRange extra_ram) {
  if (!elf.is_for(board.instruction_set)) return Refusal::wrong_architecture;
  uint64_t mapped_bytes = 0;
  for (const Memory::Mapping& mapping : mappings(board, elf, extra_ram)) {
    const AddressRange range = mapping.range;
    mapped_bytes += range.bytes;
    // Arm programs are mapped wherever they were linked, but an AVR has only the memory that it has.
    const bool is_on_chip = board.flash.holds(range) || in_data_space(board, board.ram).holds(range);
    if (range.bytes != 0 && (is_avr(board) ? !is_on_chip : range.end() > UINT32_MAX)) {
      return Refusal::segment_outside_chip;
    }
  }
  return mapped_bytes > MAX_MAPPED_BYTES ? Refusal::too_much_memory : Refusal::none;
}

Emulator::Emulator(const Board& board, Elf elf, AddressRange extra_ram, fast::Settings settings)
    : board_(&board),
      elf_(std::move(elf)),
      extra_ram_(extra_ram),
      settings_(settings),
      memory_(loaded_memory(board, elf_, extra_ram)),
      as_loaded_(memory_.snapshot()),
      layout_(new_layout(0, 0)),
      run_(new_run(board, memory_, settings)) {}

CallLayout Emulator::new_layout(uint32_t buffers, uint32_t stack) const {
  const uint32_t offset = data_space(*board_);
  std::vector<AddressRange> static_data;
  for (const Elf::Segment& segment : elf_.segments()) {
    if (segment.range.address < offset) continue;
    static_data.push_back({.address = segment.range.address - offset, .bytes = segment.range.bytes});
  }
  return {*board_, offset, std::move(static_data), buffers, stack};
}

void Emulator::start_afresh(bool as_firmware) {
  if (std::exchange(is_firmware_, as_firmware) != as_firmware) {
    memory_ = (as_firmware ? memory_at_reset : loaded_memory)(*board_, elf_, extra_ram_);
    as_loaded_ = memory_.snapshot();
    run_ = new_run(*board_, memory_, settings_);
  }
  memory_.restore(as_loaded_);
  run_->end_call();
}

Refusal Emulator::reset(uint64_t max_cycles, std::string_view awaited) {
  start_afresh(true);
  return run_->reset({.vector_table = vector_table_of(elf_), .exit_loop = exit_loop_of(*board_, elf_)}, max_cycles,
                     awaited);
}

void Emulator::begin_call(uint32_t buffers, uint32_t stack) {
  start_afresh(false);
  layout_ = new_layout(buffers, stack);
  call_ = {};
}

Refusal Emulator::add_buffer(std::span<const uint8_t> contents) {
  add_integer({.value = layout_.next_buffer(), .bytes = is_avr(*board_) ? 2U : 4U});
  return layout_.add_buffer(memory_, contents);
}

Refusal Emulator::enter(uint32_t address, uint64_t max_cycles) {
  call_.entry = address;
  call_.vector_table = vector_table_of(elf_);
  const Refusal refusal = layout_.place_stack(memory_, call_);
  return refusal != Refusal::none ? refusal : run_->enter(call_, max_cycles);
}

const uint8_t* Emulator::read(AddressRange range) const { return memory_.find(in_data_space(*board_, range)); }

bool Emulator::write(uint32_t address, std::span<const uint8_t> bytes) {
  const AddressRange range = in_data_space(*board_, {.address = address, .bytes = static_cast<uint32_t>(bytes.size())});
  // Only RAM is put back by the next call, so only RAM may be changed.
  if (memory_.ram_around(range).bytes == 0) return false;
  run_->restart_history();
  return memory_.fill(range.address, bytes);
}

}  // namespace twiddle
