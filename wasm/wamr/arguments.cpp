#include "wasm/wamr/arguments.h"

#include <algorithm>

#include "wasm/wamr/random_stream.h"

namespace twiddle {
namespace {

constexpr const char* FORMS =
    "It must be a number, u8:, i8:, u16:, i16:, u32:, i32:, u64:, i64:, buf:, hex:, file:, i16s:, i32s:, sym: or "
    "secret:.";
constexpr std::string_view SECRET = "secret:";
constexpr size_t LONGEST_QUOTE = 40;

std::string quote(const std::string& text) {
  return '"' + text.substr(0, LONGEST_QUOTE) + (text.size() > LONGEST_QUOTE ? "…\"" : "\"");
}

size_t sign_length(const std::string& text) { return text.starts_with('-') || text.starts_with('+') ? 1 : 0; }

bool starts_as_number(const std::string& text) { return text.find_first_of("0123456789") == sign_length(text); }

Whole whole(const std::string& text, const std::string& what) {
  const auto size = parse_digits(text.substr(sign_length(text)));
  if (!size) misuse(what + " must be a whole number, in decimal or with 0x, not " + quote(text) + ".");
  return text.starts_with('-') ? -*size : *size;
}

Whole within(const std::string& text, const std::string& what, Whole low, Whole high) {
  const Whole value = whole(text, what);
  if (value < low || value > high) misuse(what + " must be from " + decimal(low) + " to " + decimal(high) + ".");
  return value;
}

Integer checked_integer(Whole value, unsigned bits, Whole low, Whole high, const std::string& title) {
  if (value >= low && value <= high) return {.value = static_cast<uint64_t>(value), .bytes = bits / 8};
  misuse(decimal(value) + " does not fit in " + title + ", which holds " + decimal(low) + " to " + decimal(high) + ".");
}

Integer typed_integer(Whole value, IntegerType type, const std::string& name) {
  const Whole size = Whole{1} << type.bits;
  const Whole low = type.is_signed ? -size / 2 : 0;
  return checked_integer(value, type.bits, low, low + size - 1, name);
}

// Its sign makes no difference to a call, so either reading of its bits will do.
Integer untyped_integer(Whole value, unsigned bits) {
  const Whole size = Whole{1} << bits;
  return checked_integer(value, bits, -size / 2, size - 1, "a " + decimal(bits) + "-bit integer");
}

void append_word(Bytes& bytes, uint64_t word, unsigned bits) {
  for (unsigned shift = 0; shift < bits; shift += 8) bytes.push_back(static_cast<uint8_t>(word >> shift));
}

Bytes from_hex(const std::string& digits) {
  if (!parse_digits("0x" + digits)) misuse("Only hexadecimal digits may follow hex:, with no 0x and no spaces.");
  if (digits.size() % 2 != 0) misuse("Each byte takes two digits, but there are " + decimal(digits.size()) + ".");
  Bytes bytes;
  for (size_t at = 0; at < digits.size(); at += 2) bytes.push_back(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

std::string trimmed(std::string text) {
  constexpr const char* SPACES = " \t\n\v\f\r";
  text.erase(text.find_last_not_of(SPACES) + 1);
  return text.erase(0, text.find_first_not_of(SPACES));
}

Bytes from_list(const std::string& list, unsigned bits) {
  Bytes bytes;
  for (size_t start = 0, number = 1; start <= list.size(); number++) {
    const size_t end = std::min(list.find(',', start), list.size());
    const Whole value = whole(trimmed(list.substr(start, end - start)), "Number " + decimal(number));
    append_word(bytes, untyped_integer(value, bits).value, bits);
    start = end + 1;
  }
  return bytes;
}

// Words from -Q/2 up to just under Q/2.
Bytes centred_words(size_t size, unsigned bits, const std::string& modulus, RandomStream& stream) {
  const auto q = static_cast<uint64_t>(within(modulus, "The modulus", 2, Whole{1} << bits));
  if (size % (bits / 8) != 0)
    misuse(decimal(size) + " bytes are not a whole number of " + decimal(bits) + "-bit words.");
  Bytes bytes;
  while (bytes.size() < size) append_word(bytes, stream.below(q) - q / 2, bits);
  return bytes;
}

Bytes filled(size_t size, const std::string& fill, RandomStream& stream) {
  if (fill.starts_with("mod16:")) return centred_words(size, 16, fill.substr(6), stream);
  if (fill.starts_with("mod")) return centred_words(size, 32, fill.substr(3), stream);
  Bytes bytes;
  if (fill == "random") {
    while (bytes.size() < size) append_word(bytes, stream.next(), 32);
  } else if (starts_as_number(fill) && !fill.starts_with('+')) {
    bytes.assign(size, static_cast<uint8_t>(within(fill, "The fill byte", -128, 255)));
  } else {
    misuse("The fill must be a byte, random, modQ or mod16:Q, not " + quote(fill) + ".");
  }
  bytes.resize(size);
  return bytes;
}

size_t check_room(Whole size, Whole room) {
  if (size <= room) return static_cast<size_t>(size);
  throw Failure{
      .kind = "layout",
      .message = decimal(size) + " bytes do not fit in RAM, which has room for at most " + decimal(room) + " more."};
}

Argument parse_plain(const std::string& text, uint64_t room, RandomStream stream) {
  const auto [form, rest] = split(text, ':');
  if (!rest && starts_as_number(text)) return untyped_integer(whole(text, "It"), 32);
  if (!rest) misuse(FORMS);
  if (rest->empty()) misuse("Something must follow " + form + ":.");
  if (const auto type = IntegerType::named(form)) return typed_integer(whole(*rest, "Its value"), *type, form);
  if (form == "hex") return from_hex(*rest);
  if (form == "file") return read_file(*rest);
  if (form == "i16s" || form == "i32s") return from_list(*rest, form == "i16s" ? 16 : 32);
  if (form == "sym") return SymbolAddress{*rest};
  if (form != "buf") misuse(FORMS);
  const auto [size, fill] = split(*rest, ':');
  return filled(check_room(within(size, "The size in bytes", 0, UINT32_MAX), room), fill.value_or("0"), stream);
}

// Only the checkers tell a secret from any other argument.
std::string unmarked(std::string word) {
  while (word.starts_with(SECRET) && word != SECRET) word.erase(0, SECRET.size());
  return word;
}

}  // namespace

std::optional<IntegerType> IntegerType::named(std::string_view name) {
  for (const unsigned bits : {8, 16, 32, 64}) {
    if (name == "i" + decimal(bits) || name == "u" + decimal(bits))
      return IntegerType{.is_signed = name[0] == 'i', .bits = bits};
  }
  return std::nullopt;
}

Whole IntegerType::value_of(uint64_t raw) const {
  const Whole size = Whole{1} << bits;
  const Whole value = raw % size;
  return is_signed && value >= size / 2 ? value - size : value;
}

std::vector<Argument> parse_arguments(std::span<const std::string> words, uint32_t seed, uint64_t ram_bytes) {
  std::vector<Argument> arguments;
  RandomStream streams(seed);
  for (const std::string& word : words) {
    streams.jump();
    try {
      Argument argument = parse_plain(unmarked(word), ram_bytes, streams);
      if (const auto* buffer = std::get_if<Bytes>(&argument)) ram_bytes -= check_room(buffer->size(), ram_bytes);
      arguments.push_back(std::move(argument));
    } catch (Failure& failure) {
      failure.message = "Argument " + decimal(arguments.size() + 1) + ", " + quote(word) + ": " + failure.message;
      throw;
    }
  }
  return arguments;
}

}  // namespace twiddle
