#include "wasm/wamr/text.h"

#include <algorithm>
#include <cctype>

namespace twiddle {
namespace {

constexpr std::string_view DIGITS = "0123456789abcdef";
constexpr std::string_view REPLACEMENT_CHARACTER = "\xef\xbf\xbd";
constexpr std::string_view BYTE_ORDER_MARK = "\xef\xbb\xbf";

// Takes one character from the front, or as much as is the start of one. (Unicode Standard, Table 3-7)
std::string_view take_character(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = 1 + size_t{lead >= 0xc2} + size_t{lead >= 0xe0} + size_t{lead >= 0xf0};
  const bool is_lead = lead < 0x80 || (lead >= 0xc2 && lead <= 0xf4);
  // These exclude overlong forms, surrogates and what lies beyond U+10FFFF.
  uint8_t low = 0x80;
  uint8_t high = 0xbf;
  if (lead == 0xe0) low = 0xa0;
  if (lead == 0xf0) low = 0x90;
  if (lead == 0xed) high = 0x9f;
  if (lead == 0xf4) high = 0x8f;
  size_t taken = 1;
  for (; is_lead && taken < std::min(length, text.size()); taken++, low = 0x80, high = 0xbf) {
    const auto next = static_cast<uint8_t>(text[taken]);
    if (next < low || next > high) break;
  }
  const std::string_view character = is_lead && taken == length ? text.substr(0, taken) : REPLACEMENT_CHARACTER;
  text.remove_prefix(taken);
  return character;
}

// The two hexadecimal digits of a C0 or C1 control, or of DEL.
std::optional<std::string> control_code(std::string_view character) {
  const auto last = static_cast<uint8_t>(character.back());
  const bool is_control = character.size() == 1 ? last < 0x20 || last == 0x7f : character[0] == '\xc2' && last < 0xa0;
  return is_control ? std::optional(hex_bytes({&last, 1})) : std::nullopt;
}

std::string_view without_mark(std::string_view text) {
  return text.substr(text.starts_with(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size() : 0);
}

}  // namespace

std::optional<Whole> parse_digits(std::string_view text) {
  const std::string lower = lower_case(std::string(text));
  const size_t base = lower.starts_with("0x") ? 16 : 10;
  const std::string digits = lower.substr(base == 16 ? 2 : 0);
  if (digits.empty() || digits.find_first_not_of(DIGITS.substr(0, base)) != std::string::npos) return std::nullopt;
  Whole value = 0;
  for (const char digit : digits) value = std::min(value * Whole{base} + Whole{DIGITS.find(digit)}, Whole{1} << 100);
  return value;
}

std::string decimal(Whole value) {
  std::string text;
  for (Whole rest = value < 0 ? -value : value; rest != 0 || text.empty(); rest /= 10) {
    text.insert(text.begin(), DIGITS[static_cast<size_t>(rest % 10)]);
  }
  return value < 0 ? "-" + text : text;
}

std::string grouped(uint64_t count) {
  std::string text = std::to_string(count);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string hex(uint64_t value, int digits) {
  std::string text;
  for (; value != 0 || digits > 0; value >>= 4, digits--) text.insert(text.begin(), DIGITS[value & 15]);
  return "0x" + text;
}

std::string hex_bytes(std::span<const uint8_t> bytes) {
  std::string text;
  for (const uint8_t byte : bytes) text += {DIGITS[byte >> 4], DIGITS[byte & 15]};
  return text;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return text;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::pair<std::string, std::optional<std::string>> split(const std::string& text, char separator) {
  const size_t place = text.find(separator);
  if (place == std::string::npos) return {text, std::nullopt};
  return {text.substr(0, place), text.substr(place + 1)};
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (text = without_mark(text); !text.empty();) {
    const std::string_view character = take_character(text);
    const size_t shorthand = std::string_view("\"\\\b\f\n\r\t").find(character);
    if (shorthand != std::string::npos) {
      quoted += {'\\', "\"\\bfnrt"[shorthand]};
    } else {
      const auto control = control_code(character);
      quoted += control ? "\\u00" + *control : std::string(character);
    }
  }
  return quoted + '"';
}

std::string harmless(std::string_view text) {
  std::string safe;
  for (text = without_mark(text); !text.empty();) {
    if (text.starts_with("\r\n") || text.starts_with("\n\r")) {
      safe += '\n';
      text.remove_prefix(2);
      continue;
    }
    const std::string_view character = take_character(text);
    const auto control = character == "\t" || character == "\n" ? std::nullopt : control_code(character);
    safe += control ? "\\x" + *control : std::string(character);
  }
  return safe;
}

std::string json_object(const Fields& members) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : members) parts.push_back(json_string(name) + ":" + value);
  return "{" + joined(parts, ",") + "}";
}

std::string columns(const Fields& rows) {
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::vector<std::string> lines;
  for (const auto& [name, text] : rows) lines.push_back(name + std::string(width + 2 - name.size(), ' ').append(text));
  return joined(lines, "\n");
}

}  // namespace twiddle
