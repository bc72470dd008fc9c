// The command `call`.

#include <algorithm>

#include "wasm/wamr/program.h"

namespace twiddle {
namespace {

constexpr size_t BYTES_PER_LINE = 32;
constexpr size_t COEFFICIENTS_PER_LINE = 8;
constexpr size_t MOST_LINES = 32;  // Enough for a polynomial.

struct Buffer {
  uint32_t address;
  uint32_t size;
};

// A buffer's final contents, as bytes or as coefficients.
class Contents {
 public:
  // A buffer that is no whole number of coefficients, such as a one-byte nonce, stays as bytes.
  Contents(Bytes bytes, std::optional<IntegerType> type)
      : bytes_(std::move(bytes)), type_(type && bytes_.size() % (type->bits / 8) == 0 ? type : std::nullopt) {}

  size_t count() const { return type_ ? bytes_.size() / (type_->bits / 8) : bytes_.size(); }
  size_t per_line() const { return type_ ? COEFFICIENTS_PER_LINE : BYTES_PER_LINE; }
  std::string line(size_t first) const { return text(first, std::min(first + per_line(), count()), " "); }
  std::string json() const { return type_ ? '[' + text(0, count(), ",") + ']' : '"' + text(0, count(), "") + '"'; }

 private:
  std::string text(size_t first, size_t end, const char* separator) const {
    if (!type_) return hex_bytes(std::span(bytes_).subspan(first, end - first));
    std::string numbers;
    for (size_t index = first; index < end; index++) {
      uint64_t raw = 0;
      std::memcpy(&raw, &bytes_[index * type_->bits / 8], type_->bits / 8);
      numbers += (index == first ? "" : separator) + decimal(type_->value_of(raw));
    }
    return numbers;
  }

  Bytes bytes_;
  std::optional<IntegerType> type_;
};

std::vector<Buffer> enter_function(Program& program, const Options& options, std::vector<Argument> arguments) {
  const ElfFile::Symbol& function = program.find(options.symbol);
  if (!function.is_code) {
    throw Failure{.kind = "link", .message = "\"" + options.symbol + "\" is data or a constant, not a function."};
  }
  for (Argument& argument : arguments) {
    if (const auto* symbol = std::get_if<SymbolAddress>(&argument)) argument = program.pointer_to(symbol->name);
  }
  std::vector<Buffer> buffers;
  program.machine.begin_call(options);
  for (const Argument& argument : arguments) {
    if (const auto* bytes = std::get_if<Bytes>(&argument)) {
      buffers.push_back({.address = program.machine.add_buffer(*bytes), .size = static_cast<uint32_t>(bytes->size())});
    } else {
      program.machine.add_integer(std::get<Integer>(argument));
    }
  }
  program.machine.enter(function.address, options);
  return buffers;
}

// Arm returns from r0 upwards. The AVR returns in an even number of registers that ends with r25.
Whole returned(Program& program, IntegerType type) {
  const bool is_avr = program.board.cpu->is_avr;
  uint32_t number = is_avr ? 26 - std::max(type.bits / 8, 2U) : 0;
  uint64_t raw = 0;
  for (unsigned shift = 0; shift < type.bits; shift += is_avr ? 8 : 32) {
    raw |= program.machine.status(StatusWord::registers, number++) << shift;
  }
  return type.value_of(raw);
}

void add_buffer_rows(Fields& rows, const Contents& contents, size_t number) {
  const size_t shown = std::min(contents.count(), MOST_LINES * contents.per_line());
  for (size_t first = 0; first < shown; first += contents.per_line())
    rows.emplace_back(first == 0 ? "buffer " + decimal(number) : "", contents.line(first));
  if (shown < contents.count())
    rows.emplace_back("", "… (" + grouped(contents.count()) + " in all; --json prints every one)");
}

std::string notes_on(const Program& program, const std::string& symbol) {
  std::string notes;
  if (program.find(symbol).is_local) {
    notes += "\nNote: " + symbol + " is local to its file. If it is C, the compiler may have changed its arguments.";
  }
  if (const auto names = program.undefined_names(); !names.empty()) {
    notes += "\nNote: not defined, and a fault if called, read or written: " + joined(names, ", ") + ".";
  }
  return notes;
}

Report report_call(Program& program, const Options& options, std::span<const Buffer> buffers) {
  const auto type = IntegerType::named(options.returns.value_or(""));
  const uint64_t stack_bytes = program.machine.status(StatusWord::stack_bytes);
  const auto result = static_cast<uint32_t>(returned(program, {.is_signed = false, .bits = 32}));
  const std::string typed = decimal(type ? returned(program, *type) : result);

  Fields value = program.counts();
  value.emplace_back("stackBytes", decimal(stack_bytes));
  value.emplace_back("result", decimal(result));
  // JSON's numbers cannot hold 64 bits.
  if (type) value.emplace_back("value", type->bits == 64 ? json_string(typed) : typed);
  Fields rows = program.count_rows();
  rows.emplace_back("stack", grouped(stack_bytes) + " bytes");
  rows.emplace_back("result", typed + (program.board.cpu->is_avr ? " (r25:r22 = " : " (r0 = ") + hex(result, 8) + ")");

  std::vector<std::string> all;
  for (const auto [address, size] : buffers) {
    const Contents contents(program.machine.read(address, size), IntegerType::named(options.as.value_or("")));
    add_buffer_rows(rows, contents, all.size());
    all.push_back(contents.json());
  }
  value.emplace_back("buffers", '[' + joined(all, ",") + ']');
  const std::string title = options.symbol + " on " + program.chip();
  return {.value = value, .text = harmless(title + "\n" + columns(rows) + notes_on(program, options.symbol))};
}

}  // namespace

Report call_command(const Options& options) {
  Program program(options);
  auto arguments =
      parse_arguments(options.arguments, options.seed, uint64_t{program.board.ram_bytes} + options.ram_bytes);
  if (options.returns && !IntegerType::named(*options.returns)) {
    misuse("There is no type \"" + *options.returns + "\". The types are u8, i8, u16, i16, u32, i32, u64, i64.");
  }
  const std::vector<Buffer> buffers = enter_function(program, options, std::move(arguments));
  if (program.machine.finish() == Stop::fault) throw program.fault();
  return report_call(program, options, buffers);
}

}  // namespace twiddle
