#include "wasm/wamr/options.h"

#include <cctype>

#include "wasm/wamr/text.h"

namespace twiddle {
namespace {

// The most that a JSON number holds exactly.
constexpr uint64_t MAX_CYCLE_LIMIT = (uint64_t{1} << 53) - 1;

uint64_t option_number(const std::string& name, const std::string& text, Whole low, Whole high = UINT32_MAX) {
  const auto value = parse_digits(text);
  if (value && *value >= low && *value <= high) return static_cast<uint64_t>(*value);
  misuse(name + " must be a whole number from " + decimal(low) + " to " + decimal(high) +
         ", in decimal or with 0x, not \"" + text + "\".");
}

void set_ram(Options& options, const std::string& text) {
  const auto [address, bytes] = split(text, ':');
  if (!bytes) misuse("--ram must be ADDRESS:BYTES, such as 0x10000000:65536.");
  options.ram_address = option_number("The address of RAM", address, 0);
  options.ram_bytes = option_number("The size of RAM", *bytes, 1);
}

// `value` takes the option's value from the command line.
void set_option(Options& options, const std::string& name, const auto& value) {
  const bool is_call = !options.is_exec;
  if (name == "--cpu") {
    options.cpu = value();
  } else if (name == "--board") {
    options.board = value();
  } else if (name == "--max-cycles") {
    options.max_cycles = option_number(name, value(), 1, MAX_CYCLE_LIMIT);
  } else if (name == "--ram") {
    set_ram(options, value());
  } else if (name == "--until" && options.is_exec) {
    options.until = value();
  } else if (name == "--buffers" && is_call) {
    options.buffers = option_number(name, value(), 1);
  } else if (name == "--stack" && is_call) {
    options.stack = option_number(name, value(), 1);
  } else if (name == "--seed" && is_call) {
    options.seed = option_number(name, value(), 0);
  } else if (name == "--as" && is_call) {
    options.as = value();
  } else if (name == "--returns" && is_call) {
    options.returns = value();
  } else if (name == "--link" || name == "--include" || name == "--define" || name == "-I" || name == "-D") {
    misuse(name + " is for sources, and this host runs only linked ELF files. Give it to twiddle-lab assemble.");
  } else if (name.starts_with("--profile")) {
    misuse("This host makes no profiles. Use twiddle-lab for " + name + ".");
  } else {
    misuse("unknown option '" + name + "'");
  }
}

// A negative number is none.
bool is_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && std::isdigit(static_cast<uint8_t>(word[1])) == 0;
}

// Returns the words that are not options.
std::vector<std::string> take_options(Options& options, std::span<const std::string> words) {
  std::vector<std::string> operands;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      operands.insert(operands.end(), word + 1, words.end());
      break;
    }
    if (!is_option(*word)) {
      operands.push_back(*word);
    } else if (*word == "--interpret") {
      options.interprets = true;
    } else {
      const auto parts = split(*word, '=');
      set_option(options, word->starts_with("--") ? parts.first : word->substr(0, 2), [&] {
        if (!parts.second && ++word == words.end()) misuse("option '" + parts.first + "' needs a value");
        return parts.second.value_or(*word);
      });
    }
  }
  return operands;
}

}  // namespace

Options parse_options(std::span<const std::string> words) {
  if (words.empty()) misuse("Name a command: call or exec.");
  if (words[0] != "call" && words[0] != "exec")
    misuse("unknown command '" + words[0] + "'. This host has call and exec.");
  Options options;
  options.is_exec = words[0] == "exec";
  const std::vector<std::string> operands = take_options(options, words.subspan(1));
  if (options.as && options.as != "i16" && options.as != "i32") misuse("--as must be i16 or i32.");
  if (operands.empty()) misuse("missing required argument 'file'");
  options.file = operands[0];
  if (options.is_exec) {
    if (operands.size() > 1) misuse("too many arguments for 'exec', which takes one file");
    return options;
  }
  if (operands.size() < 2) misuse("missing required argument 'symbol'");
  options.symbol = operands[1];
  options.arguments.assign(operands.begin() + 2, operands.end());
  return options;
}

}  // namespace twiddle
