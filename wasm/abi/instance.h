// The one machine that a module holds, and the input that the host has left for it.
#pragma once

#include <array>
#include <cstring>

#include "emulator/emulator.h"

namespace twiddle {

constexpr size_t MAX_REGISTERS = 32;

struct Instance {
  std::vector<uint8_t> input;
  fast::Settings settings;
  std::unique_ptr<Emulator> emulator;
  std::array<uint64_t, static_cast<size_t>(StatusWord::registers) + MAX_REGISTERS> status{};
};

inline Instance& instance() {
  static Instance only;
  return only;
}

inline Emulator& emulator() {
  if (!instance().emulator) __builtin_trap();  // The host has skipped twiddle_load.
  return *instance().emulator;
}

template <class Enum>
uint32_t code(Enum value) {
  return static_cast<uint32_t>(value);
}

template <class Number>
std::vector<Number> input_numbers() {
  std::vector<Number> numbers(instance().input.size() / sizeof(Number));
  std::memcpy(numbers.data(), instance().input.data(), numbers.size() * sizeof(Number));
  return numbers;
}

}  // namespace twiddle
