#include "wasm/abi/checks.h"

#include "emulator/checks/checker.h"
#include "wasm/abi/instance.h"

namespace twiddle {
namespace {

struct Check {
  std::unique_ptr<checks::Checker> checker;
  std::vector<uint32_t> report;
  std::vector<uint8_t> secrets;
};

Check& check() {
  static Check only;
  return only;
}

checks::Checker& checker() {
  if (!check().checker) __builtin_trap();  // The host has skipped twiddle_check.
  return *check().checker;
}

}  // namespace
}  // namespace twiddle

using namespace twiddle;

void twiddle_check() {
  Emulator& guest = emulator();
  const bool is_avr = guest.board().instruction_set == InstructionSet::avr;
  check().checker.reset();
  check().checker = (is_avr ? checks::new_avr_checker : checks::new_thumb_checker)(
      guest.board(), guest.run(), guest.memory(), guest.call(), checks::Plan(input_numbers<uint32_t>()));
}

uint32_t twiddle_check_to(uint32_t position) { return code(checker().go_to(position)); }

const uint32_t* twiddle_check_report() {
  std::vector<uint32_t>& report = check().report = checker().report();
  report.insert(report.begin(), report.size());
  return report.data();
}

const uint8_t* twiddle_check_secrets(uint32_t address, uint32_t bytes) {
  return (check().secrets = checker().secrets_in({.address = address, .bytes = bytes})).data();
}
