#include "emulator/core/profiler.h"

namespace twiddle {
namespace {

constexpr size_t HEADER_NUMBERS = 4;
constexpr size_t FRAME_NUMBERS = 7;
constexpr uint32_t EXCEPTION_NUMBER_BITS = 0x1ff;  // Of the xPSR.

template <class... Numbers>
void add_row(std::vector<double>& table, Numbers... numbers) {
  table.insert(table.end(), {static_cast<double>(numbers)...});
}

// 0 past the end.
uint64_t number_at(std::span<const double> numbers, size_t index) {
  return index < numbers.size() ? static_cast<uint64_t>(numbers[index]) : 0;
}

TimelineWindow window_of(std::span<const double> request) {
  return {.from = number_at(request, 0),
          .to = number_at(request, 1),
          .grain = std::max<uint64_t>(number_at(request, 2), 1)};
}

CallStack stack_of(std::span<const double> request, const CallStack::Transfer& first) {
  const size_t frames_start = std::min<uint64_t>(HEADER_NUMBERS + number_at(request, 3), request.size());
  std::vector<uint32_t> starts{0};
  for (size_t index = HEADER_NUMBERS; index < frames_start; index++) starts.push_back(number_at(request, index));
  std::vector<CallStack::Frame> frames;
  for (auto row = request.subspan(frames_start); row.size() >= FRAME_NUMBERS; row = row.subspan(FRAME_NUMBERS)) {
    const auto word = [&](size_t index) { return static_cast<uint32_t>(number_at(row, index)); };
    frames.push_back({.function = word(0),
                      .entry = static_cast<FrameEntry>(word(1)),
                      .site = word(2),
                      .sp = word(3),
                      .exception = word(4),
                      .start = {.position = number_at(row, 5), .cycle = number_at(row, 6)}});
  }
  return {std::move(starts), window_of(request), frames, first};
}

}  // namespace

Profiler::Profiler(std::span<const double> request, const Progress& progress, InstructionSet instruction_set,
                   uint32_t sp)
    : progress_(&progress),
      is_avr_(instruction_set == InstructionSet::avr),
      sp_(sp),
      window_(window_of(request)),
      stack_(stack_of(request, {.site = 0, .target = progress.pc, .sp_before = sp, .sp = sp, .now = now()})),
      buckets_(BUCKETS),
      lowest_sp_(sp),
      next_sample_(window_.from) {
  take_samples();
}

std::vector<uint32_t> Profiler::function_starts() const {
  std::vector<uint32_t> starts;
  for (const uint32_t start : stack_.starts()) starts.push_back(start & ~1U);
  return starts;
}

void Profiler::add_tally(uint32_t& first, const Tally& tally) {
  tallies_.push_back(tally);
  first = tallies_.size() - 1;
}

void Profiler::follow_interlude(const Landing& landing, RegisterUse use, uint32_t flags) {
  const Interlude& interlude = progress_->interlude;
  Delays& delays = delays_[progress_->previous_pc];
  delays.waiting += interlude.waiting;
  delays.exception += interlude.exception;
  if (interlude.exception == 0) return follow(landing, use);

  const uint32_t number = is_avr_ ? 0 : flags & EXCEPTION_NUMBER_BITS;
  if (before_interlude_.signal == Signal::exception_return) {
    stack_.leave_exception(transfer_to(landing), number);
  } else {
    follow(before_interlude_, use);
    CallStack::Transfer transfer = transfer_to(landing);
    transfer.site = before_interlude_.pc;
    stack_.enter_exception(transfer, number);
  }
  sp_ = landing.sp;
}

void Profiler::take_samples() {
  while (progress_->cycles >= next_sample_) {
    const uint32_t top = progress_->stack.top;
    const uint32_t lowest = samples_.empty() ? sp_ : lowest_sp_;
    add_row(samples_, progress_->instructions, top - std::min(lowest, top));
    lowest_sp_ = sp_;
    next_sample_ = next_sample_ >= window_.to ? NEVER : std::min(next_sample_ + window_.grain, window_.to);
  }
}

void Profiler::write_costs() {
  for (const Tally& tally : std::span(tallies_).subspan(1)) {
    add_row(table_, tally.address, -1, tally.count);
    for (const Cost::Term& term : std::span(tally.cost.terms).first(tally.cost.term_count)) {
      add_row(table_, tally.address, static_cast<int>(term.reason), static_cast<double>(tally.count) * term.cycles);
    }
  }
  for (const auto& [address, delays] : delays_) {
    add_row(table_, address, static_cast<int>(CostReason::waiting), delays.waiting);
    add_row(table_, address, static_cast<int>(CostReason::exception), delays.exception);
  }
}

std::span<const double> Profiler::table(ProfileTable which) {
  table_.assign(1, 0);
  switch (which) {
    case ProfileTable::costs:
      write_costs();
      break;
    case ProfileTable::tree:
      stack_.settle(progress_->cycles);
      for (const CallStack::Node& node : stack_.nodes()) {
        add_row(table_, node.parent, node.function, node.calls, node.self_cycles);
      }
      break;
    case ProfileTable::frames:
      for (const CallStack::Frame& frame : stack_.frames()) {
        add_row(table_, frame.function, static_cast<int>(frame.entry), frame.site, frame.sp, frame.exception,
                frame.start.position, frame.start.cycle);
      }
      break;
    case ProfileTable::spans:
      for (const CallStack::Span& span : stack_.spans(now())) {
        add_row(table_, span.function, span.depth, span.calls, span.start.position, span.start.cycle, span.end.position,
                span.end.cycle);
      }
      break;
    case ProfileTable::samples:
      table_.insert(table_.end(), samples_.begin(), samples_.end());
      break;
  }
  table_[0] = static_cast<double>(table_.size() - 1);
  return table_;
}

}  // namespace twiddle
