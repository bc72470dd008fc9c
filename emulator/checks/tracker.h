// The machine that follows marks. It leaves the values to a core's own stepper, so a checked run is the same run.
#pragma once

#include "emulator/checks/scene.h"

namespace twiddle::checks {

// What the two instruction sets have in common. `BYTES` is the size of a register.
template <class Stepper, unsigned BYTES>
class Tracker {
 public:
  using Value = Tracked;
  using Cell = Stepper::Cell;

  Tracker(Stepper& stepper, Scene& scene) : stepper_(&stepper), scene_(&scene), followed_(scene.plan.followed) {}

  Value reg(unsigned number) { return {stepper_->reg(number), read(number), &scene_->wraps[number]}; }
  Value get(Cell cell) { return {stepper_->get(cell), read(slot_of(cell))}; }

  void set_reg(unsigned number, Value value) {
    stepper_->set_reg(number, value.value);
    write_whole(number, value);
  }

  void set(Cell cell, Value value) {
    stepper_->set(cell, value.value);
    write(slot_of(cell), value.marks);
  }

  // Which entry of a table is read is as secret as the index.
  Value load(Value address, unsigned bytes) {
    use_as_address(address.marks);
    const Marks marks = scene_->template load<BYTES>(address.value, bytes) | looked_up(address, bytes);
    return {stepper_->load(address.value, bytes), marks, &scene_->loaded};
  }

  void store(Value address, unsigned bytes, Value value) {
    use_as_address(address.marks);
    scene_->template store<BYTES>(address.value, bytes, value.marks, value.wraps);
    stepper_->store(address.value, bytes, value.value);
  }

  void jump(Value target, Arrival arrival) {
    branch_on(target.marks);
    stepper_->jump(target.value, arrival);
  }

  void jump_if(Value condition, uint32_t target) {
    branch_on(condition.doubt());
    stepper_->jump_if(condition.value, target);
  }

  void fault_if(Value condition, FaultKind kind, Value detail) {
    stepper_->fault_if(condition.value, kind, detail.value);
  }

  void signal_if(Value condition, Signal signal, Value detail) {
    stepper_->signal_if(condition.value, signal, detail.value);
  }

 protected:
  Marks read(unsigned slot) {
    const Marks marks = scene_->marks[slot];
    if ((marks & followed_) != 0) [[unlikely]] {
      scene_->note_read(scene_->lineages[slot]);
    }
    return marks;
  }

  void write(unsigned slot, Marks marks) {
    scene_->marks[slot] = marks;
    if ((marks & followed_) != 0) [[unlikely]] {
      scene_->note_write(slot);
    }
  }

  // For a slot that holds data, not flags.
  void write_whole(unsigned slot, Value value) {
    write(slot, value.marks);
    scene_->written[slot] = scene_->now;
    if (value.wraps != nullptr) {
      scene_->wraps[slot] = *value.wraps;
    } else {
      scene_->wraps[slot].clear();
    }
  }

  static Marks looked_up(Value address, unsigned bytes) {
    return (address.marks & SECRET) != 0 ? SECRET >> (32 - 8 * bytes) : 0;
  }

  void use_as_address(Marks doubt) { scene_->decides(doubt, Cause::secret_address, Cause::undefined_address); }
  void branch_on(Marks doubt) { scene_->decides(doubt, Cause::secret_branch, Cause::undefined_branch); }

  Stepper* stepper_;
  Scene* scene_;

 private:
  Marks followed_;
};

// The sum of a register and itself is a shift, which the rule for sums would smear. `before` are the register's marks.
constexpr Marks doubled(Marks before, Marks carry, unsigned bits) {
  return (before << 1 & in_both(~1U & ~0U >> (32 - bits))) | carry;
}

}  // namespace twiddle::checks
