#include "emulator/checks/checker.h"

namespace twiddle::checks {
namespace {

// About what a scheme's checkpoint takes, with its shadow.
constexpr uint32_t CHECKPOINT_BYTES = 512 << 10;

// Each register gets another, so that two which change places are seen.
uint32_t callers_value(unsigned slot, unsigned bytes) { return (0xca11e580 + slot) & ~0U >> (32 - 8 * bytes); }

}  // namespace

Checker::Checker(Run& run, Plan plan, Platform platform, Scene::Core core, const Call& call)
    : run_(&run),
      scene_(std::move(plan), std::move(platform), core, call),
      values_(scene_),
      first_watch_(BUCKETS, NO_WATCH),
      next_watch_(scene_.plan.watches.size()),
      history_(CHECKPOINT_BYTES) {
  for (uint32_t number = next_watch_.size(); number-- > 0;)
    next_watch_[number] = std::exchange(first_watch_[bucket_of(scene_.plan.watches[number].address)], number);
}

void Checker::begin(const Call& call) {
  const Platform& platform = scene_.platform;
  const Marks whole = UNDEFINED & in_both(~0U >> (32 - 8 * platform.register_bytes));
  for (unsigned slot = 0; slot < SLOTS; slot++) scene_.lineages[slot].origin = REGISTER_ORIGINS + slot;
  scene_.written.fill({.address = NOWHERE});
  for (const unsigned slot : platform.kept) scene_.marks[slot] = whole;
  for (const unsigned slot : platform.spare) scene_.marks[slot] = whole;
  for (const auto [slot, bits] : platform.flags) scene_.marks[slot] = UNDEFINED & in_both(bits);
  mark_arguments(call);
  for (const unsigned slot : platform.kept) {
    if (scene_.marks[slot] == whole) scene_.value(slot) = callers_value(slot, platform.register_bytes);
  }
  scene_.stack_in_use = scene_.lowest_stack_byte();
  for (uint32_t address = scene_.stack_in_use; address < scene_.core.progress->stack.top; address++)
    scene_.shadow.mark(address, 0);
  scene_.now = {.address = scene_.core.progress->pc};
  arrive();
}

// The core knows the calling convention. A call in which each argument is its own number shows where they go.
void Checker::mark_arguments(const Call& call) {
  Call numbered = call;
  for (uint64_t label = 0; Argument& argument : numbered.arguments) argument.value = ++label * 0x0101010101010101;
  enter(numbered);
  const auto marks_of = [&](uint32_t label, unsigned bytes) {
    return std::ranges::count(scene_.plan.secret_arguments, label - 1) != 0 ? SECRET >> (32 - 8 * bytes) : 0;
  };
  for (unsigned number = 0; number < scene_.core.registers.size(); number++) {
    const uint32_t label = scene_.value(number) & 0xff;
    if (scene_.marks[number] == 0 || label == 0) continue;
    scene_.marks[number] = marks_of(label, scene_.platform.register_bytes);
    scene_.lineages[number].origin = ARGUMENT_ORIGINS + label - 1;
  }
  for (uint32_t address = scene_.core.progress->stack.top; address < call.stack_top; address++) {
    const uint32_t label = *scene_.core.memory->find({.address = scene_.platform.data_space + address, .bytes = 1});
    if (label == 0) continue;
    scene_.shadow.mark(address, marks_of(label, 1));
    scene_.shadow.lineage_at(address).origin = ARGUMENT_ORIGINS + label - 1;
  }
  enter(call);
}

Stop Checker::go_to(uint32_t position) {
  const Progress& progress = *scene_.core.progress;
  const bool keeps_history = scene_.plan.keeps_history;
  if (keeps_history) go_back_to(position);
  Stop stop = Stop::paused;
  do {
    if (keeps_history && progress.instructions == history_.next_due()) {
      history_.add({.state = {.core = save_core(),
                              .marks = scene_.marks,
                              .pages = scene_.shadow.pages(),
                              .stack_in_use = scene_.stack_in_use},
                    .memory = scene_.core.memory->snapshot()});
    }
    stop = run_to(keeps_history ? std::min<uint64_t>(position, history_.next_due()) : position);
  } while (stop == Stop::paused && progress.instructions < position);
  if (stop == Stop::returned && !frames_.empty()) leave_functions();
  if (stop == Stop::fault) stop_at_fault();
  return stop;
}

void Checker::go_back_to(uint32_t position) {
  const Progress& progress = *scene_.core.progress;
  const auto* nearest = history_.nearest(position);
  if (nearest == nullptr || (position >= progress.instructions && !progress.fault)) return;
  restore_core(nearest->state.core);
  scene_.core.memory->restore(nearest->memory);
  scene_.marks = nearest->state.marks;
  scene_.shadow.restore(nearest->state.pages);
  scene_.stack_in_use = nearest->state.stack_in_use;
}

// The instruction is not undone, but its address is all that the host needs.
void Checker::stop_at_fault() {
  Progress& progress = *scene_.core.progress;
  progress.fault.raise(FaultKind::cycle_limit, 0);
  const FaultKind kind = progress.fault.kind;
  const bool is_lost = kind == FaultKind::bad_fetch || kind == FaultKind::arm_state;
  if (is_lost && progress.arrival == Arrival::by_return && !frames_.empty()) {
    const auto left = static_cast<int32_t>(frames_.back().stack - scene_.lowest_stack_byte());
    const Site site{.address = progress.previous_pc, .position = static_cast<uint32_t>(progress.instructions - 1)};
    if (left != 0) scene_.report(Cause::unbalanced_stack, site, frames_.back().function, left);
  }
  progress.pc = scene_.now.address;
}

void Checker::arrive() {
  const Progress& progress = *scene_.core.progress;
  const bool has_jumped = progress.arrival != Arrival::in_sequence;
  if (has_jumped) leave_functions();

  bool is_entering = false;
  for (uint32_t number = first_watch_[bucket_of(progress.pc)]; number != NO_WATCH; number = next_watch_[number]) {
    const Watch& watch = scene_.plan.watches[number];
    if (watch.address != progress.pc || (watch.above_label && progress.arrival == Arrival::by_jump)) continue;
    const uint32_t address = watch.place.is_memory ? values_.address_of(watch.place) : 0;
    switch (watch.kind) {
      case WatchKind::value:
        values_.judge(number, address);
        break;
      case WatchKind::input:
        values_.remember(number);
        if (is_entering) values_.judge(number, address);
        break;
      case WatchKind::output:
        if (is_entering) frames_.back().outputs.push_back({.watch = number, .address = address});
        break;
      case WatchKind::declassification:
        values_.declassify(watch);
        break;
      default:
        is_entering = has_jumped && enter_function(number);
    }
  }
}

// False for a loop that goes back to the function's first instruction.
bool Checker::enter_function(uint32_t number) {
  const auto [return_address, stack] = way_back();
  const bool is_call = !frames_.empty() && return_address - scene_.now.address - 2 <= 2;
  if (is_call && stack % scene_.platform.stack_alignment != 0)
    scene_.report(Cause::misaligned_stack, scene_.now, number, stack);
  if ((scene_.plan.watches[number].kind == WatchKind::callee && !is_call) || scene_.plan.keeps_history) return false;

  while (frames_.size() > 1 && frames_.back().stack < stack) frames_.pop_back();
  if (!frames_.empty()) awaited_ = frames_.back().return_address;
  if (!frames_.empty() && !is_call && frames_.back().function == number) return false;
  Frame frame{.function = number, .return_address = return_address, .stack = stack, .kept = {}, .outputs = {}};
  for (const unsigned slot : scene_.platform.kept)
    frame.kept.push_back({.value = scene_.value(slot), .is_undefined = (scene_.marks[slot] & UNDEFINED) != 0});
  frames_.push_back(std::move(frame));
  awaited_ = return_address;
  return true;
}

// A function returns together with those that ended by jumping to it. Recursion also gives frames one return address.
void Checker::leave_functions() {
  const Progress& progress = *scene_.core.progress;
  if (frames_.empty()) return;
  // A function that was reached by a plain jump may never have returned as itself.
  if (progress.pc == frames_.front().return_address)
    std::erase_if(frames_, [&](const Frame& frame) { return frame.return_address != progress.pc; });
  const uint32_t stack = frames_.back().stack;
  if (progress.arrival != Arrival::by_return && scene_.lowest_stack_byte() < stack && frames_.size() > 1) return;
  for (; !frames_.empty() && frames_.back().return_address == progress.pc && frames_.back().stack == stack;
       frames_.pop_back())
    judge_return(frames_.back());
  awaited_ = frames_.empty() ? NOWHERE : frames_.back().return_address;
  if (frames_.empty()) judge_results();
}

void Checker::judge_return(const Frame& frame) {
  const Platform& platform = scene_.platform;
  for (size_t index = 0; index < frame.kept.size(); index++) {
    const unsigned slot = platform.kept[index];
    const auto [value, was_undefined] = frame.kept[index];
    if (scene_.value(slot) != value || (was_undefined && (scene_.marks[slot] & UNDEFINED) == 0))
      scene_.report(Cause::clobbered, scene_.written[slot], slot, frame.function);
  }
  if (platform.zero != NO_REGISTER && (scene_.value(platform.zero) != 0 || scene_.marks[platform.zero] != 0))
    scene_.report(Cause::not_zero, scene_.written[platform.zero], platform.zero, frame.function);
  if (const auto left = static_cast<int32_t>(frame.stack - scene_.lowest_stack_byte()); left != 0)
    scene_.report(Cause::unbalanced_stack, scene_.now, frame.function, left);
  for (const auto [watch, address] : frame.outputs) values_.judge(watch, address);
}

// A function that returns nothing may leave anything there, and compilers do: they free a small frame by popping it
// with the return address, and on Armv6-M they restore the high registers through the low ones.
bool Checker::is_result_by_chance(unsigned number) const {
  const auto was_restored_through_it = [&](unsigned slot) {
    return scene_.value(slot) == scene_.value(number) &&
           scene_.written[slot].position > scene_.written[number].position;
  };
  return scene_.written[number].address == NOWHERE || scene_.written[number].position == scene_.now.position ||
         std::ranges::any_of(scene_.platform.kept, was_restored_through_it);
}

void Checker::judge_results() {
  for (const uint32_t number : scene_.plan.result_registers) {
    if ((scene_.marks[number] & UNDEFINED) == 0) continue;
    if (!scene_.plan.is_result_declared && is_result_by_chance(number)) continue;
    scene_.follow(scene_.lineages[number]);
    scene_.report(Cause::undefined_register, scene_.now, number);
    break;
  }
  for (uint32_t index = 0; index < scene_.plan.results.size(); index++) {
    const AddressRange range = scene_.plan.results[index];
    for (uint32_t address = range.address; address < range.end(); address++) {
      if ((scene_.shadow.marks_at(address) & UNDEFINED) == 0) continue;
      scene_.follow(scene_.shadow.lineage_at(address));
      scene_.report(Cause::undefined_memory, scene_.now, index, address);
      break;
    }
  }
}

std::vector<uint32_t> Checker::report() const {
  std::vector<uint32_t> words;
  const auto add = [&](std::initializer_list<uint64_t> numbers) {
    for (const uint64_t number : numbers) words.push_back(number);
  };
  const auto add_wide = [&](int64_t number) { add({uint64_t(number), uint64_t(number) >> 32}); };
  add({scene_.marks.size()});
  for (const Marks marks : scene_.marks) add({marks});
  add({scene_.peaks.size()});
  for (const auto& [count, least, greatest] : scene_.peaks) {
    add({count});
    add_wide(least);
    add_wide(greatest);
  }
  add({scene_.findings.size()});
  for (const auto& [key, finding] : scene_.findings) {
    const auto [cause, address, subject] = key;
    add({static_cast<uint32_t>(cause), address, finding.site.position, finding.count, subject});
    add_wide(finding.value);
    add({finding.detail, finding.origin, finding.way.size()});
    for (const Site site : finding.way) add({site.address, site.position});
  }
  return words;
}

std::vector<uint8_t> Checker::secrets_in(AddressRange range) {
  std::vector<uint8_t> masks(range.bytes);
  for (uint32_t index = 0; index < range.bytes; index++) masks[index] = scene_.shadow.marks_at(range.address + index);
  return masks;
}

}  // namespace twiddle::checks
