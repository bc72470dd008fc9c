// The core's timing model, memoised for whole blocks. What a block costs depends on the pipeline's state before it, its
// exit and its signature, and a program shows few such combinations.
//
// Each exit has a row, with a word for each state. Without a signature, that word is an Outcome. Otherwise it leads
// through a table for each byte of the signature to one. A word of 0 leads to a table of zeros, so translated code
// follows all this with no test, and misses are made good afterwards from the log.
#pragma once

#include <vector>

#include "emulator/fast/guest.h"

namespace twiddle::fast {

using CountListener = std::function<void(uint32_t address, const Cost& cost, uint32_t count)>;

class Memo {
 public:
  struct Outcome {
    uint16_t state;  // As an offset into a row, in bytes.
    uint16_t cycles;
  };

  static constexpr unsigned LEVEL_BITS = 8;

  explicit Memo(Guest& guest) : guest_(&guest), has_pipeline_(guest.has_pipeline()) {}

  // Words that lead to tables hold their distance from this.
  static uint32_t address_of_zeros();

  bool has_pipeline() const { return has_pipeline_; }
  void add_block(const Block& block);
  void clear();

  // For a core with no pipeline.
  uint32_t fixed_cycles(uint16_t exit) const { return exits_[exit].cycles; }
  // For the others. It stays in place until the memo is cleared.
  uint32_t* row_of(uint16_t exit);

  // Empties the log, for a run of blocks from where the core stands.
  void start(Log& log);
  // Logs and times one block.
  void pass(Log& log, uint16_t exit, uint32_t signature) {
    *log.records_end++ = {.state = static_cast<uint16_t>(log.state), .exit = exit, .signature = signature};
    const Outcome outcome =
        has_pipeline_ ? look_up(log.records_end[-1]) : Outcome{.state = 0, .cycles = exits_[exit].cycles};
    log.state = outcome.state;
    log.cycles += outcome.cycles;
  }

  // Returns the cycles of all that was run, and leaves the core's timing state as the stepper would.
  uint32_t finish(Log& log);

  // For a profile: adds up how often each block has been timed in each way, to report that instruction by instruction.
  void count(Log& log);
  bool is_count_crowded() const { return is_count_crowded_; }
  void report_counts(const CountListener& listener);

 private:
  // More states than this at the ends of blocks are rare, and make the memo start again.
  static constexpr size_t ROW_WORDS = 380;
  static constexpr size_t MAX_TABLE_WORDS = 4 << 20;
  static constexpr size_t MAX_TALLIES = 32;

  struct Tally {
    uint32_t state;
    uint32_t signature;
    uint32_t count;
  };

  struct Exit {
    std::vector<uint32_t> row;
    std::vector<Tally> tallies;
    uint16_t cycles = 0;
    uint8_t signature_bits = 0;
  };

  Outcome look_up(Record record) const {
    const Exit& exit = exits_[record.exit];
    uint32_t word = exit.row.empty() ? 0 : exit.row[record.state / sizeof word];
    for (unsigned lowest = 0; lowest < exit.signature_bits; lowest += LEVEL_BITS) word = *follow(word, record, lowest);
    return std::bit_cast<Outcome>(word);
  }

  static uint32_t* follow(uint32_t word, Record record, unsigned lowest_bit) {
    return pointer_to<uint32_t>(address_of_zeros() + word) + bits(record.signature, lowest_bit, LEVEL_BITS);
  }

  uint16_t name_of(uint32_t guest_state);
  uint32_t guest_state_named(uint16_t name) const { return guest_states_[name / sizeof(uint32_t)]; }
  template <class Visit>
  uint32_t walk(std::span<const Record> records, const Visit& visit);
  void remember(Record record, Outcome outcome);
  void forget_outcomes();

  Guest* guest_;
  bool has_pipeline_;
  std::vector<Exit> exits_;
  std::vector<std::vector<uint32_t>> tables_;
  size_t table_words_ = 0;
  std::vector<uint32_t> guest_states_{0};  // By their place in a row.
  std::vector<uint16_t> names_;            // By the guest's number.
  std::vector<uint16_t> counted_exits_;
  bool is_count_crowded_ = false;
};

}  // namespace twiddle::fast
