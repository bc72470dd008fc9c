// A shadow of the guest's call stack, and the tree of all the stacks that a run has had. docs/profiling.md has the
// rules.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "generated/protocol.h"

namespace twiddle {

struct Moment {
  uint64_t position = 0;
  uint64_t cycle = 0;
};

// The cycles to keep a timeline of. What is shorter than `grain` is too fine for it.
struct TimelineWindow {
  uint64_t from = 0;
  uint64_t to = 0;
  uint64_t grain = 1;
};

class CallStack {
 public:
  using Entry = FrameEntry;

  // One call, or a crowd of short ones that follow each other closely.
  struct Span {
    uint32_t function = 0;
    uint32_t depth = 0;
    uint64_t calls = 0;
    Moment start;
    Moment end;
  };

  struct Frame {
    uint32_t function = 0;  // Its first address.
    Entry entry = Entry::call;
    uint32_t site = 0;       // The instruction that led here, or the one that an exception held up.
    uint32_t sp = 0;         // Before that.
    uint32_t exception = 0;  // The number of the one that it runs under, on Arm.
    Moment start;
    uint32_t node = 0;
    Span crowd{};
  };

  struct Node {
    uint32_t parent = 0;
    uint32_t function = 0;
    uint64_t calls = 0;
    uint64_t self_cycles = 0;
  };

  // Control has gone from the instruction at `site` to `target`.
  struct Transfer {
    uint32_t site;
    uint32_t target;
    uint32_t sp_before;
    uint32_t sp;
    Moment now;
  };

  // The function of a crowd that has more than one.
  static constexpr uint32_t SEVERAL_FUNCTIONS = UINT32_MAX;

  // `starts` are sorted and begin with 0. Bit 0 is set where a function's extent is known, so no other starts inside
  // it.
  CallStack(std::vector<uint32_t> starts, TimelineWindow window, std::span<const Frame> frames, const Transfer& first);

  bool is_in_top_function(uint32_t address) const { return address - top_start_ < top_bytes_; }

  void call(const Transfer& transfer);
  void jump(const Transfer& transfer, bool is_return);
  // `transfer.site` is the instruction that is held up.
  void enter_exception(const Transfer& transfer, uint32_t number);
  // On Arm. Another handler follows at once if `number` is not that of the code below.
  void leave_exception(const Transfer& transfer, uint32_t number);

  // Brings the top function's cycles up to date.
  void settle(uint64_t cycle);

  // As the constructor takes them, with those that have been found since.
  std::span<const uint32_t> starts() const { return starts_; }
  std::span<const Frame> frames() const { return frames_; }
  // The first is a root above the outermost functions.
  std::span<const Node> nodes() const { return nodes_; }
  // Those of the calls that are still open end at `now`.
  std::vector<Span> spans(Moment now) const;

 private:
  static constexpr size_t MAX_DEPTH = 256;
  static constexpr size_t MAX_NODES = 1 << 17;

  size_t range_of(uint32_t address) const;
  uint32_t function_at(uint32_t address) const { return starts_[range_of(address)] & ~1U; }
  void discover(uint32_t address);
  uint32_t node_for(uint32_t parent, uint32_t function);
  size_t innermost_call() const;
  std::optional<size_t> depth_after_return(const Transfer& transfer) const;
  std::optional<size_t> depth_after_jump(const Transfer& transfer, uint32_t function) const;

  void push(Frame frame);
  void open(Entry entry, const Transfer& transfer, uint32_t exception);
  void replace_top(const Transfer& transfer);
  void pop_to(size_t depth, Moment now);
  void note_top();
  void join_crowd(Span& crowd, const Span& span);
  bool is_worth_keeping(const Span& span) const;
  void keep(const Span& span);

  std::vector<uint32_t> starts_;
  TimelineWindow window_;
  std::vector<Frame> frames_;
  std::vector<Node> nodes_{1};
  std::unordered_map<uint64_t, uint32_t> children_;
  std::vector<Span> spans_;
  uint64_t settled_cycle_;
  uint32_t top_start_ = 0;
  uint32_t top_bytes_ = 0;
};

}  // namespace twiddle
