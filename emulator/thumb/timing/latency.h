// The cycles that the Cortex-M3's multiplier, and both cores' dividers, need for their operands. Blocks compute them
// too, so they are written over any Value.
#pragma once

#include <array>

#include "emulator/thumb/timing/traits.h"

namespace twiddle::thumb {

// A2. A factor is judged by its sign, and by which of its 16-bit halves are not zero.
enum FactorClass : uint8_t { NO_LOW_HALF = 1, HAS_HIGH_HALF = 2, IS_NEGATIVE = 4, FACTOR_CLASSES = 8 };

template <class V>
V class_of_factor(V factor, bool is_signed) {
  const V halves = is_zero(factor << 16U) + (is_below(0xffffU, factor) << 1U);
  return is_signed ? halves + (factor >> 31U << 2U) : halves;
}

constexpr uint8_t long_multiply_latency(unsigned n, unsigned m, bool accumulates) {
  const auto count = [](bool holds) { return holds ? 1 : 0; };
  const bool n_low = (n & NO_LOW_HALF) == 0;
  const bool m_low = (m & NO_LOW_HALF) == 0;
  const bool n_high = (n & HAS_HIGH_HALF) != 0;
  const bool m_high = (m & HAS_HIGH_HALF) != 0;
  if ((!n_low && !n_high) || (!m_low && !m_high) || (!n_high && !m_high)) return 3;
  if (!n_high || !m_high) return 4 + count(accumulates) + count((m & IS_NEGATIVE) != 0);
  return 3 + count(n_low) + count(m_low) + 2 * count(accumulates) + count(!m_low && ((n | m) & IS_NEGATIVE) != 0);
}

// Without and with accumulation, by the classes of n and m.
inline constexpr auto LONG_MULTIPLY_LATENCIES = [] {
  std::array<std::array<uint8_t, size_t{FACTOR_CLASSES} * FACTOR_CLASSES>, 2> tables{};
  for (unsigned index = 0; index < tables[0].size(); index++) {
    for (const bool accumulates : {false, true}) {
      tables[accumulates ? 1 : 0][index] =
          long_multiply_latency(index / FACTOR_CLASSES, index % FACTOR_CLASSES, accumulates);
    }
  }
  return tables;
}();

// A4. The divider makes four bits of quotient in each cycle.
template <class V>
V divide_latency(V n, V m, bool is_signed) {
  const auto magnitude = [&](V value) { return is_signed ? select(bit(value, 31), 0U - value, value) : value; };
  V quotient_bits = leading_zeros(magnitude(m)) - leading_zeros(magnitude(n));
  if (is_signed) {
    const V is_power_of_two = is_zero(magnitude(m) & (magnitude(m) - 1U));
    quotient_bits = quotient_bits + select(bit(m, 31), is_power_of_two - is_zero(n ^ 1U << 31), 0U);
  }
  return select(is_zero(n) | is_zero(m), 2U, select(bit(quotient_bits, 31), 3U, (quotient_bits >> 2U) + 5U)) & 0xfU;
}

// For an instruction whose traits say that it has one. `look_up(table, index)` reads a table of numbers below 8.
template <class V, class LookUp>
V latency(const Instruction& op, V n, V m, const LookUp& look_up) {
  const bool is_signed = op.is_signed != 0;
  if (op.op == Op::divide) return divide_latency(n, m, is_signed);
  const auto& table = LONG_MULTIPLY_LATENCIES[op.op == Op::multiply_accumulate_long ? 1 : 0];
  return look_up(table.data(), (class_of_factor(n, is_signed) << 3U) + class_of_factor(m, is_signed));
}

inline unsigned latency(const Instruction& op, uint32_t n, uint32_t m) {
  return latency(op, n, m, [](const uint8_t* table, uint32_t index) -> uint32_t { return table[index]; });
}

}  // namespace twiddle::thumb
