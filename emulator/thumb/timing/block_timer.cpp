#include "emulator/thumb/timing/block_timer.h"

#include "emulator/thumb/timing/latency.h"

namespace twiddle::thumb {
namespace {

constexpr size_t MIN_ENTRIES = 1 << 9;
constexpr size_t MAX_ENTRIES = 1 << 18;
// A sparse table nearly always has an entry in its first place, so the host predicts the search.
constexpr size_t SPARSENESS = 4;

uint32_t hash_of(uint64_t key) { return key * 0x9e3779b97f4a7c15 >> 40; }

// The record before nearly always decides the state. Hashing that instead lets the host overlap the look-ups.
uint32_t place_of(uint32_t hash, uint32_t last_hash) { return hash + 2 * last_hash; }

// A2: only such a factor can make a long multiplication end early.
bool has_zero_half(std::span<const fast::Operands> pairs) {
  constexpr uint64_t ONES = 0x0001000100010001;
  uint64_t borrows = 0;
#pragma nounroll
  for (const fast::Operands& pair : pairs) {
    const auto halves = std::bit_cast<uint64_t>(pair);
    borrows |= (halves - ONES) & ~halves;
  }
  return (borrows & ONES << 15) != 0;
}

Event event_of(const BusTiming& bus, const BlockTimer::Step& step, uint32_t signature, const fast::Zones& zones) {
  Event event;
  if (step.runs.in(signature) == 0) return {.skipped = 1};
  event.taken = step.jumps ? 1 : 0;
  event.latency = step.latency.in(signature) != 0 ? step.latency.in(signature) : step.usual_latency;
  if (step.alignment != 0) {
    const uint32_t address = (zones.start_of(step.zone.in(signature)) & ~3U) + step.misalignment.in(signature);
    classify_access(bus, {.alignment = step.alignment}, address, event);
  }
  return event;
}

}  // namespace

BlockTimer::Plan& BlockTimer::start_plan(uint32_t block) {
  plans_.resize(block);
  return plans_.emplace_back();
}

void BlockTimer::clear() {
  plans_.clear();
  make_table(MIN_ENTRIES);
}

void BlockTimer::make_table(size_t size) {
  entries_.assign(size, {});
  place_mask_ = size - 1;
  entry_count_ = 0;
}

BlockTimer::Entry& BlockTimer::entry_for(uint32_t place, uint64_t key, uint32_t state) {
  for (;; place++) {
    Entry& entry = entries_[place & place_mask_];
    if (entry.key == UNUSED || (entry.key == key && entry.state == state)) return entry;
  }
}

uint32_t BlockTimer::advance(Automaton::Position& position, const fast::Log& log, const fast::Zones& zones) {
  const Entry start{.next = position};
  Cursor cursor{.record = log.records.data(),
                .operands = log.operands.data(),
                .last = &start,
                .last_hash = position.state,
                .cycles = 0};
  while ((cursor = pass_usual(cursor, log.records_end)).record != log.records_end) pass_one(cursor, zones);
  position = cursor.last->next;
  return cursor.cycles;
}

// Stops at a record that has unusual operands, or is not in the table. With no call in it, this loop keeps all that it
// needs in the host's registers.
[[gnu::noinline]] BlockTimer::Cursor BlockTimer::pass_usual(Cursor cursor, const fast::Record* end) const {
  const Entry* entries = entries_.data();
  const uint32_t place_mask = place_mask_;
  auto [record, operands, last, last_hash, cycles] = cursor;
  for (; record != end; record++) {
    const auto key = std::bit_cast<uint64_t>(*record);
    const uint32_t hash = hash_of(key);
    uint32_t place = place_of(hash, last_hash);
    const Entry* entry = &entries[place & place_mask];
    while (entry->key != key || entry->state != last->next.state) [[unlikely]] {
      if (entry->key == UNUSED) return {record, operands, last, last_hash, cycles};
      entry = &entries[++place & place_mask];
    }
    if (const uint32_t pairs = record->operand_pairs(); pairs != 0) {
      if (has_zero_half({operands, pairs})) break;
      operands += pairs;
    }
    last = entry;
    last_hash = hash;
    cycles += entry->cycles;
  }
  return {record, operands, last, last_hash, cycles};
}

void BlockTimer::pass_one(Cursor& cursor, const fast::Zones& zones) {
  fast::Record record = *cursor.record++;
  // Unlike the key, this is the same for all operands, so that rare ones do not make the next record look new.
  const uint32_t last_hash = std::exchange(cursor.last_hash, hash_of(std::bit_cast<uint64_t>(record)));
  for (const Multiplication& each : plans_[record.block()].multiplications) {
    const fast::Operands& pair = *cursor.operands++;
    if (has_zero_half({&pair, 1})) record.signature |= latency(each.op, pair.first, pair.second) << each.lowest_bit;
  }
  const auto key = std::bit_cast<uint64_t>(record);
  const uint32_t state = cursor.last->next.state;
  const uint32_t place = place_of(hash_of(key), last_hash);
  cursor.last = &entry_for(place, key, state);
  if (cursor.last->key == UNUSED) {
    cursor.last = &add_entry({.key = key, .state = state, .place = place, .next = {.state = state}}, zones);
  }
  cursor.cycles += cursor.last->cycles;
}

[[gnu::noinline]] const BlockTimer::Entry& BlockTimer::add_entry(Entry entry, const fast::Zones& zones) {
  if (entry_count_ * SPARSENESS >= entries_.size()) {
    const std::vector<Entry> old = std::move(entries_);
    const bool may_grow = old.size() < MAX_ENTRIES;
    make_table(may_grow ? 2 * old.size() : MIN_ENTRIES);
    for (const Entry& kept : std::span(old).first(may_grow ? old.size() : 0)) {
      if (kept.key != UNUSED) insert(kept);
    }
  }
  const auto record = std::bit_cast<fast::Record>(entry.key);
  const std::vector<Step>& steps = plans_[record.block()].steps;
  for (const Step& step : steps) {
    Event event = event_of(*bus_, step, record.signature, zones);
    if (&step == &steps.back() && record.has_jumped()) event.taken = 1;
    entry.cycles += automaton_->advance(entry.next, step.traits, event);
  }
  return insert(entry);
}

const BlockTimer::Entry& BlockTimer::insert(const Entry& entry) {
  entry_count_++;
  return entry_for(entry.place, entry.key, entry.state) = entry;
}

}  // namespace twiddle::thumb
