#include "emulator/fast/memo.h"

#include <algorithm>

namespace twiddle::fast {

uint32_t Memo::address_of_zeros() {
  // Being static, it lies below every table.
  static constexpr std::array<uint32_t, 1 << LEVEL_BITS> ZEROS{};
  return address_of(ZEROS.data());
}

void Memo::add_block(const Block& block) {
  for (const bool has_jumped : {false, true}) {
    Exit& exit = exits_.emplace_back();
    exit.signature_bits = block.signature_bits;
    if (!has_pipeline_)
      exit.cycles = guest_->time(0, {.state = 0, .exit = block.exit(has_jumped), .signature = 0}, {}).cycles;
  }
}

void Memo::clear() {
  exits_.clear();
  forget_outcomes();
}

void Memo::forget_outcomes() {
  for (Exit& exit : exits_) std::ranges::fill(exit.row, 0);
  tables_.clear();
  table_words_ = 0;
  guest_states_.resize(1);
  names_.clear();
}

uint32_t* Memo::row_of(uint16_t exit) {
  exits_[exit].row.resize(ROW_WORDS);
  return exits_[exit].row.data();
}

// UNKNOWN_STATE if the rows are full.
uint16_t Memo::name_of(uint32_t guest_state) {
  if (guest_state >= names_.size()) names_.resize(guest_state + 1);
  if (names_[guest_state] == UNKNOWN_STATE && guest_states_.size() < ROW_WORDS) {
    names_[guest_state] = guest_states_.size() * sizeof(uint32_t);
    guest_states_.push_back(guest_state);
  }
  return names_[guest_state];
}

void Memo::remember(Record record, Outcome outcome) {
  const unsigned signature_bits = exits_[record.exit].signature_bits;
  auto* word = pointer_to<uint32_t>(address_of(row_of(record.exit)) + record.state);
  for (unsigned lowest = 0; lowest < signature_bits; lowest += LEVEL_BITS) {
    if (*word == 0) {
      const std::vector<uint32_t>& table = tables_.emplace_back(1U << std::min(signature_bits - lowest, LEVEL_BITS));
      table_words_ += table.size();
      *word = address_of(table.data()) - address_of_zeros();
    }
    word = follow(*word, record, lowest);
  }
  *word = std::bit_cast<uint32_t>(outcome);
}

void Memo::start(Log& log) {
  if (guest_states_.size() == ROW_WORDS || table_words_ > MAX_TABLE_WORDS) forget_outcomes();
  log.records_end = log.records.data();
  log.cycles = 0;
  log.state = has_pipeline_ ? name_of(guest_->timing_state()) : UNKNOWN_STATE;
}

// Calls `visit` with each record and the guest's state before it, and returns their cycles.
template <class Visit>
uint32_t Memo::walk(std::span<const Record> records, const Visit& visit) {
  uint32_t state = guest_state_named(records.front().state);
  uint32_t cycles = 0;
  for (Record record : records) {
    visit(record, state);
    record.state = name_of(state);
    if (const Outcome outcome = look_up(record); outcome.state != UNKNOWN_STATE) {
      state = guest_state_named(outcome.state);
      cycles += outcome.cycles;
      continue;
    }
    const Guest::Passage passage = guest_->time(state, record, {});
    state = passage.state;
    cycles += passage.cycles;
    if (record.state != UNKNOWN_STATE && name_of(state) != UNKNOWN_STATE) {
      remember(record, {.state = name_of(state), .cycles = static_cast<uint16_t>(passage.cycles)});
    }
  }
  return cycles;
}

uint32_t Memo::finish(Log& log) {
  const std::span<const Record> records = log.written();
  uint32_t last_state = guest_state_named(records.back().state);
  if (has_pipeline_ && log.state == UNKNOWN_STATE) {
    const auto is_known = [](Record record) { return record.state != UNKNOWN_STATE; };
    const auto first_miss = std::ranges::partition_point(records, is_known) - 1;
    log.cycles += walk({first_miss, records.end()}, [&](Record /*record*/, uint32_t state) { last_state = state; });
  }
  guest_->end_with(last_state, records.back());
  return log.cycles;
}

void Memo::count(Log& log) {
  const auto add = [&](Record record, uint32_t state) {
    Exit& exit = exits_[record.exit];
    const uint32_t signature = exit.signature_bits != 0 ? record.signature : 0;
    for (Tally& tally : exit.tallies) {
      if (tally.state != state || tally.signature != signature) continue;
      tally.count++;
      return;
    }
    if (exit.tallies.empty()) counted_exits_.push_back(record.exit);
    exit.tallies.push_back({.state = state, .signature = signature, .count = 1});
    is_count_crowded_ |= exit.tallies.size() > MAX_TALLIES;
  };
  if (has_pipeline_) {
    walk(log.written(), add);
  } else {
    for (const Record record : log.written()) add(record, 0);
  }
}

void Memo::report_counts(const CountListener& listener) {
  for (const uint16_t exit : std::exchange(counted_exits_, {})) {
    for (const Tally& tally : exits_[exit].tallies) {
      guest_->time(tally.state, {.state = UNKNOWN_STATE, .exit = exit, .signature = tally.signature},
                   [&](uint32_t address, const Cost& cost) { listener(address, cost, tally.count); });
    }
    exits_[exit].tallies.clear();
  }
  is_count_crowded_ = false;
}

}  // namespace twiddle::fast
