// As much of Arm's semihosting as it takes to print and to exit, by hand or through newlib's librdimon.
// The operation is in r0, and r1 points to its parameters. No file of the host is within reach.

#include "emulator/thumb/stepper.h"

namespace twiddle::thumb {
namespace {

enum Operation : uint8_t {
  SYS_OPEN = 0x01,
  SYS_CLOSE = 0x02,
  SYS_WRITEC = 0x03,
  SYS_WRITE0 = 0x04,
  SYS_WRITE = 0x05,
  SYS_READ = 0x06,
  SYS_ISTTY = 0x09,
  SYS_SEEK = 0x0a,
  SYS_FLEN = 0x0c,
  SYS_ERRNO = 0x13,
  SYS_GET_CMDLINE = 0x15,
  SYS_HEAPINFO = 0x16,
  SYS_EXIT = 0x18,
  SYS_EXIT_EXTENDED = 0x20,
};

constexpr uint32_t APPLICATION_EXIT = 0x20026;

// A file's handle is its place here, counted from 1.
constexpr std::array<std::string_view, 2> FILE_NAMES{":tt", ":semihosting-features"};
constexpr uint32_t CONSOLE = 1;
// Bit 0 offers SYS_EXIT_EXTENDED, without which newlib drops the exit status. Bit 1 offers a standard error.
constexpr std::string_view FEATURES = "SHFB\3";

}  // namespace

uint32_t System::parameter(unsigned index) const { return load(reg(1) + 4 * index); }

void System::semihost() {
  uint32_t result = 0;
  switch (reg(0)) {
    case SYS_OPEN:
      result = open_file();
      break;
    case SYS_WRITEC:
      print(reg(1), 1);
      break;
    case SYS_WRITE0:
      print(reg(1), std::nullopt);
      break;
    case SYS_WRITE:
      print(parameter(1), parameter(2));
      break;
    case SYS_READ:
      result = read_file();
      break;
    case SYS_ISTTY:
      result = parameter(0) == CONSOLE ? 1 : 0;
      break;
    case SYS_SEEK:
      own().features_position = parameter(1);
      break;
    case SYS_FLEN:
      result = parameter(0) == CONSOLE ? 0 : FEATURES.size();
      break;
    case SYS_GET_CMDLINE:
      store(parameter(0), 0, 1);
      store(reg(1) + 4, 0);
      break;
    case SYS_HEAPINFO:
      describe_memory(parameter(0));
      break;
    case SYS_EXIT:
      return progress().exit(reg(1) == APPLICATION_EXIT ? 0 : 1);
    case SYS_EXIT_EXTENDED:
      return progress().exit(parameter(0) == APPLICATION_EXIT ? parameter(1) : 1);
    case SYS_CLOSE:
    case SYS_ERRNO:
      break;
    default:
      progress().fault.raise(FaultKind::semihosting, reg(0));
  }
  reg(0) = result;
}

// Without a length, up to a zero byte.
void System::print(uint32_t address, std::optional<uint32_t> bytes) {
  for (uint32_t index = 0; index != bytes && !progress().fault; index++) {
    const uint32_t byte = load(address + index, 1);
    if (!bytes && byte == 0) return;
    console_->put(byte, progress());
  }
}

uint32_t System::open_file() {
  const AddressRange range{.address = parameter(0), .bytes = parameter(2)};
  const uint8_t* name = memory_->find(range);
  for (size_t index = 0; name != nullptr && index < FILE_NAMES.size(); index++) {
    if (!std::ranges::equal(std::span(name, range.bytes), FILE_NAMES[index])) continue;
    own().features_position = 0;
    return index + 1;
  }
  progress().fault.raise(FaultKind::semihosting, SYS_OPEN);
  return 0;
}

// Returns how many bytes were not read. The console is always at its end.
uint32_t System::read_file() {
  uint32_t& position = own().features_position;
  uint32_t count = 0;
  while (parameter(0) != CONSOLE && count < parameter(2) && position < FEATURES.size()) {
    store(parameter(1) + count++, FEATURES[position++], 1);
  }
  return parameter(2) - count;
}

// The heap's base and limit, and the stack's. 0 leaves one to the program.
void System::describe_memory(uint32_t address) {
  const std::array<uint32_t, 4> words{0, 0, progress().stack.top, 0};
  for (size_t index = 0; index < words.size(); index++) store(address + 4 * index, words[index]);
}

}  // namespace twiddle::thumb
