// F1 to F3: when each word of code reaches the decoder. Cycles are relative, as everywhere in the pipeline's state.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace twiddle::thumb {

class PrefetchQueue {
 public:
  // Empties the queue and requests the word of a branch's target in `cycle`, and the next words after it.
  void restart(int cycle) {
    requests_ = {};
    requests_[0] = static_cast<int8_t>(cycle - 1);
    pending_ = 0;
    for (int word = 0; word < QUEUE_WORDS; word++) request_next(cycle);
  }

  // Moves on by `words`, and returns the first cycle in which the word reached can be decoded.
  int take(int words) {
    for (int word = 0; word < words; word++) {
      requests_ = {requests_[1], requests_[2], requests_[3], 0};
      pending_--;
    }
    return requests_[0] + FETCH_CYCLES;
  }

  // From `cycle` on, an instruction no longer takes up room. Half a word stays if it ends in the middle of one.
  void release(bool ends_on_word_boundary, int cycle) {
    while (pending_ < (ends_on_word_boundary ? QUEUE_WORDS : QUEUE_WORDS - 1)) request_next(cycle);
  }

  // B2, S3: something else has the fetch port for these cycles.
  void occupy(int first_cycle, int cycles) {
    busy_ |= ((uint64_t{1} << cycles) - 1) << (first_cycle - EARLIEST_SLOT);
    for (int word = 1; word <= pending_; word++) {
      if (requests_[word] >= first_cycle)
        requests_[word] = first_free(std::max<int>(requests_[word], requests_[word - 1] + 1));
    }
  }

  // Makes `cycle` the new cycle 0. No fetch will be requested before `earliest_request`, which counts from there.
  void rebase(int cycle, int earliest_request) {
    for (int word = 0; word <= pending_; word++) {
      requests_[word] = static_cast<int8_t>(std::max(requests_[word] - cycle, EARLIEST_SLOT));
    }
    busy_ = busy_ >> cycle & ~uint64_t{0} << std::max(earliest_request - EARLIEST_SLOT, 0);
  }

  // Requests this old can delay nothing, so states that differ only in them are made equal.
  void forget_distant_past() {
    for (int word = 0; word <= pending_; word++) requests_[word] = std::max(requests_[word], LONG_AGO);
  }

  void forget_requests() {
    requests_ = {};
    pending_ = 0;
  }

  bool has_busy_slots() const { return busy_ != 0; }

  auto operator<=>(const PrefetchQueue&) const = default;

  static constexpr int8_t LONG_AGO = -4;

 private:
  static constexpr int QUEUE_WORDS = 3;
  static constexpr int FETCH_CYCLES = 2;
  // Where reading data takes fetch slots, the longest instruction is a list of 14 registers with a few stalls. So 32
  // cycles either way cover all slots.
  static constexpr int EARLIEST_SLOT = -32;

  int8_t first_free(int cycle) const {
    while ((busy_ >> (cycle - EARLIEST_SLOT) & 1) != 0) cycle++;
    return static_cast<int8_t>(cycle);
  }

  void request_next(int earliest_cycle) {
    requests_[pending_ + 1] = first_free(std::max(earliest_cycle, requests_[pending_] + 1));
    pending_++;
  }

  // When the word being decoded was requested, and then each of the `pending_` words after it.
  std::array<int8_t, QUEUE_WORDS + 1> requests_{};
  int pending_ = 0;
  uint64_t busy_ = 0;  // A bit for each cycle from EARLIEST_SLOT.
};

}  // namespace twiddle::thumb
