// Numbers and text, as they are read from a command line and as they are printed.
#pragma once

#include <span>
#include <string_view>

#include "wasm/wamr/report.h"

namespace twiddle {

// Holds both readings of 64 bits.
using Whole = __int128;

// In decimal or with 0x, and with no sign. A number far beyond 64 bits is cut down to one that is just beyond them.
std::optional<Whole> parse_digits(std::string_view text);

std::string decimal(Whole value);
std::string grouped(uint64_t count);
std::string hex(uint64_t value, int digits = 1);
std::string hex_bytes(std::span<const uint8_t> bytes);
std::string lower_case(std::string text);
std::string joined(std::span<const std::string> parts, std::string_view separator);

// What stands before the first `separator`, and what follows it if there is one.
std::pair<std::string, std::optional<std::string>> split(const std::string& text, char separator);

// Both of these read UTF-8 as browsers do, and let no control character through to a terminal but tabs and new lines.
std::string json_string(std::string_view text);
std::string harmless(std::string_view text);

std::string json_object(const Fields& members);
std::string columns(const Fields& rows);

}  // namespace twiddle
