// The simulated circuit. Its host sets and reads the Verilog's signals in place, and knows them by name.

#include <cstdint>
#include <string>
#include <vector>

#include "generated/poly_system.h"

namespace {

// library/hardware/circuit.ts reads these as five 32-bit words.
struct Signal {
  const char* name;
  uint32_t name_bytes;
  // Each row takes a whole number of words, the lowest bits first.
  const uint32_t* words;
  uint32_t bits;
  uint32_t rows;
};

struct Simulator {
  cxxrtl_design::p_poly__system circuit;
  cxxrtl::debug_items items;
  std::vector<Signal> signals;

  Simulator() {
    circuit.debug_info(items);
    for (const auto& [name, parts] : items.table) {
      const cxxrtl::debug_item& item = parts.front();
      signals.push_back({name.data(), name.size(), item.curr, item.width, item.depth});
    }
    signals.push_back({});
  }
};

Simulator& simulator() {
  static Simulator instance;
  return instance;
}

}  // namespace

extern "C" {

// The ports, the RAMs and the signals marked `watched`. One with no name ends the list.
__attribute__((export_name("circuit_signals"))) const Signal* circuit_signals() { return simulator().signals.data(); }

// Lets the inputs take effect, and works out the watched signals that the simulation itself has no need to store.
__attribute__((export_name("circuit_settle"))) void circuit_settle() {
  auto& circuit = simulator().circuit;
  circuit.step();
  // A step ends with the registers' new values, which the logic after them has not yet seen.
  circuit.step();
  circuit.debug_eval();
}
}
