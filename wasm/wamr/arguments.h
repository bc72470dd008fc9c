// The arguments of `call`, from the command line's words. The library's parseArgumentWords reads the same forms.
#pragma once

#include <variant>

#include "wasm/wamr/files.h"
#include "wasm/wamr/text.h"

namespace twiddle {

struct IntegerType {
  bool is_signed;
  unsigned bits;

  // From a name such as i16.
  static std::optional<IntegerType> named(std::string_view name);
  // What the low bits of `raw` mean in this type.
  Whole value_of(uint64_t raw) const;
};

struct Integer {
  uint64_t value;  // Sign- or zero-extended.
  uint32_t bytes;
};

struct SymbolAddress {
  std::string name;
};

using Argument = std::variant<Integer, SymbolAddress, Bytes>;

// Together the buffers may have `ram_bytes`, which is checked before any is filled.
std::vector<Argument> parse_arguments(std::span<const std::string> words, uint32_t seed, uint64_t ram_bytes);

}  // namespace twiddle
