// What a command has to say, for people and for scripts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace twiddle {

// Thrown for anything that a user can cause. The kinds are those of the Node command.
struct Failure {
  std::string kind;
  std::string message;
  std::optional<std::string> file = std::nullopt;
  std::optional<uint32_t> address = std::nullopt;  // Only a fault of the guest has one.
};

[[noreturn]] inline void misuse(std::string message) { throw Failure{.kind = "usage", .message = std::move(message)}; }

// The members of a JSON object, or the rows of a table: each a name and its text.
using Fields = std::vector<std::pair<std::string, std::string>>;

struct Report {
  Fields value;  // Printed with --json.
  std::string text;
  std::optional<std::string> aside = std::nullopt;  // For standard error, where `text` is the guest's own.
  std::optional<Failure> fault = std::nullopt;      // One that still left something to report.
  bool failed = false;
};

}  // namespace twiddle
