#include "emulator/core/call_stack.h"

#include <algorithm>
#include <utility>

namespace twiddle {
namespace {

// Calls have two bytes or four.
bool follows_call(uint32_t site, uint32_t address) { return address == site + 2 || address == site + 4; }

CallStack::Span span_of(const CallStack::Frame& frame, size_t depth, Moment end) {
  return {
      .function = frame.function, .depth = static_cast<uint32_t>(depth), .calls = 1, .start = frame.start, .end = end};
}

}  // namespace

CallStack::CallStack(std::vector<uint32_t> starts, TimelineWindow window, std::span<const Frame> frames,
                     const Transfer& first)
    : starts_(std::move(starts)), window_(window), settled_cycle_(first.now.cycle) {
  for (const Frame& frame : frames) push(frame);
  if (frames.empty()) open(Entry::call, first, 0);
  note_top();
}

size_t CallStack::range_of(uint32_t address) const {
  return std::ranges::upper_bound(starts_, address | 1) - starts_.begin() - 1;
}

// A function that has no symbol, or only a plain label, is known by being called.
void CallStack::discover(uint32_t address) {
  const size_t range = range_of(address);
  if (starts_[range] % 2 != 0 || starts_[range] == address) return;
  starts_.insert(starts_.begin() + static_cast<ptrdiff_t>(range) + 1, address);
}

// Once the tree is full, a new stack is cut down to its top function.
uint32_t CallStack::node_for(uint32_t parent, uint32_t function) {
  const auto key = [&] { return uint64_t{parent} << 32 | function; };
  if (nodes_.size() >= MAX_NODES && !children_.contains(key())) parent = 0;
  const auto [child, is_new] = children_.try_emplace(key(), nodes_.size());
  if (is_new) nodes_.push_back({.parent = parent, .function = function});
  return child->second;
}

size_t CallStack::innermost_call() const {
  size_t depth = frames_.size() - 1;
  while (depth > 0 && frames_[depth].entry == Entry::tail_call) depth--;
  return depth;
}

void CallStack::call(const Transfer& transfer) {
  // avr-gcc makes room on the stack with `rcall .+0`.
  if (transfer.target == transfer.site + 2) return jump(transfer, false);
  discover(transfer.target);
  // Armv6-M code uses `bl` as a long jump.
  if (transfer.target != top_start_ && function_at(transfer.target) == top_start_) return;
  open(Entry::call, transfer, frames_.back().exception);
}

std::optional<size_t> CallStack::depth_after_return(const Transfer& transfer) const {
  const size_t depth = innermost_call();
  const Frame& frame = frames_[depth];
  const bool is_back =
      frame.entry == Entry::exception ? transfer.target == frame.site : follows_call(frame.site, transfer.target);
  return depth > 0 && is_back && transfer.sp >= frame.sp ? std::optional(depth) : std::nullopt;
}

// Back into a function that is already open: from a shared prologue or a switch's helper, or by longjmp.
std::optional<size_t> CallStack::depth_after_jump(const Transfer& transfer, uint32_t function) const {
  for (size_t depth = frames_.size() - 1; depth > 0; depth--) {
    const Frame& frame = frames_[depth];
    const bool may_be_over = frame.entry == Entry::call && transfer.sp >= frame.sp && transfer.target != function;
    if (frame.entry != Entry::tail_call && !may_be_over) break;
    if (frames_[depth - 1].function == function) return depth;
  }
  return std::nullopt;
}

void CallStack::jump(const Transfer& transfer, bool is_return) {
  std::optional<size_t> depth = depth_after_return(transfer);
  if (!depth) {
    if (is_in_top_function(transfer.target)) return;
    depth = depth_after_jump(transfer, function_at(transfer.target));
  }
  if (depth) {
    pop_to(*depth, transfer.now);
    note_top();
    if (!is_in_top_function(transfer.target)) open(Entry::tail_call, transfer, frames_.back().exception);
  } else if (is_return) {
    pop_to(innermost_call() + 1, transfer.now);
    replace_top(transfer);
  } else {
    open(Entry::tail_call, transfer, frames_.back().exception);
  }
}

void CallStack::enter_exception(const Transfer& transfer, uint32_t number) {
  if (number != 0) discover(transfer.target);  // An AVR's vector is only a jump.
  open(Entry::exception, transfer, number);
}

void CallStack::leave_exception(const Transfer& transfer, uint32_t number) {
  size_t depth = frames_.size() - 1;
  while (depth > 0 && frames_[depth].entry != Entry::exception) depth--;
  const Frame left = frames_[depth];
  pop_to(depth, transfer.now);
  if (depth > 0 && number != frames_.back().exception) {
    Transfer chained = transfer;
    chained.site = left.site;
    chained.sp_before = left.sp;
    return enter_exception(chained, number);
  }
  if (depth > 0 && transfer.target == left.site) return note_top();
  // The handler has switched threads, and the new one's callers are unknown.
  pop_to(0, transfer.now);
  open(Entry::call, transfer, number);
}

void CallStack::settle(uint64_t cycle) {
  const uint64_t since = std::exchange(settled_cycle_, cycle);
  if (!frames_.empty()) nodes_[frames_.back().node].self_cycles += cycle - since;
}

void CallStack::push(Frame frame) {
  frame.node = node_for(frames_.empty() ? 0 : frames_.back().node, frame.function);
  frames_.push_back(frame);
}

void CallStack::open(Entry entry, const Transfer& transfer, uint32_t exception) {
  if (frames_.size() >= MAX_DEPTH) {
    replace_top(transfer);
  } else {
    settle(transfer.now.cycle);
    push({.function = function_at(transfer.target),
          .entry = entry,
          .site = transfer.site,
          .sp = transfer.sp_before,
          .exception = exception,
          .start = transfer.now});
    note_top();
  }
  nodes_[frames_.back().node].calls++;
}

// The new function takes over the old one's way back.
void CallStack::replace_top(const Transfer& transfer) {
  Frame frame = frames_.back();
  frame.function = function_at(transfer.target);
  if (frame.function != frames_.back().function) {
    frame.start = transfer.now;
    frame.crowd = {};
    pop_to(frames_.size() - 1, transfer.now);
    push(frame);
  }
  note_top();
}

void CallStack::pop_to(size_t depth, Moment now) {
  settle(now.cycle);
  while (frames_.size() > depth) {
    const Span span = span_of(frames_.back(), frames_.size() - 1, now);
    keep(frames_.back().crowd);
    frames_.pop_back();
    if (frames_.empty() || span.end.cycle - span.start.cycle >= window_.grain) {
      if (!frames_.empty()) keep(std::exchange(frames_.back().crowd, {}));
      keep(span);
    } else {
      join_crowd(frames_.back().crowd, span);
    }
  }
}

void CallStack::note_top() {
  const size_t range = range_of(frames_.back().function);
  top_start_ = frames_.back().function;
  top_bytes_ = (range + 1 < starts_.size() ? starts_[range + 1] & ~1U : UINT32_MAX) - top_start_;
}

void CallStack::join_crowd(Span& crowd, const Span& span) {
  const bool is_long = crowd.end.cycle - crowd.start.cycle >= window_.grain;
  const bool is_other = crowd.function != span.function && crowd.function != SEVERAL_FUNCTIONS;
  if (crowd.calls == 0 || span.start.cycle - crowd.end.cycle >= window_.grain || (is_long && is_other)) {
    return keep(std::exchange(crowd, span));
  }
  if (is_other) crowd.function = SEVERAL_FUNCTIONS;
  crowd.calls++;
  crowd.end = span.end;
}

// Spans of one depth do not overlap, so each depth keeps at most one for each grain of the window.
bool CallStack::is_worth_keeping(const Span& span) const {
  const bool is_in_window = span.end.cycle > window_.from && span.start.cycle < window_.to;
  return is_in_window && span.end.cycle - span.start.cycle >= window_.grain;
}

void CallStack::keep(const Span& span) {
  if (is_worth_keeping(span)) spans_.push_back(span);
}

std::vector<CallStack::Span> CallStack::spans(Moment now) const {
  std::vector<Span> all = spans_;
  for (size_t depth = 0; depth < frames_.size(); depth++) {
    for (const Span& span : {span_of(frames_[depth], depth, now), frames_[depth].crowd}) {
      if (is_worth_keeping(span)) all.push_back(span);
    }
  }
  return all;
}

}  // namespace twiddle
