// Compiled but never linked. It instantiates all the semantics over a Value that converts to neither bool nor an
// integer, so an instruction that decides something on data, outside the machine, fails the build.

#include <type_traits>

#include "emulator/avr/semantics/execute.h"
#include "emulator/thumb/semantics/execute.h"

namespace twiddle::opaque {

// Nothing is defined, since nothing runs.
class Word {
 public:
  Word(uint32_t constant);

  friend Word operator+(Word, Word);
  friend Word operator-(Word, Word);
  friend Word operator*(Word, Word);
  friend Word operator&(Word, Word);
  friend Word operator|(Word, Word);
  friend Word operator^(Word, Word);
  friend Word operator<<(Word, Word);
  friend Word operator>>(Word, Word);
  friend Word operator~(Word);
  friend Word select(Word, Word, Word);
  friend Word is_zero(Word);
  friend Word is_below(Word, Word);
  friend Word shift_right_signed(Word, Word);
  friend Word rotate_right(Word, Word);
  friend Word leading_zeros(Word);
  friend Word unsigned_high_product(Word, Word);
  friend Word signed_high_product(Word, Word);
  friend Word unsigned_quotient(Word, Word);
};

static_assert(!std::is_constructible_v<bool, Word> && !std::is_constructible_v<uint32_t, Word>);
static_assert(!std::equality_comparable<Word>);

template <class CellNames>
struct AnyMachine {
  using Value = Word;
  using Cell = CellNames;

  Word reg(unsigned number);
  void set_reg(unsigned number, Word value);
  Word get(Cell cell);
  void set(Cell cell, Word value);
  Word load(Word address, unsigned bytes);
  void store(Word address, unsigned bytes, Word value);
  void jump(Word target, Arrival arrival);
  void jump_if(Word condition, uint32_t target);
  void fault_if(Word condition, FaultKind kind, Word detail);
  void signal_if(Word condition, Signal signal, Word detail);
};

struct Thumb : AnyMachine<thumb::Cell> {
  bool in_it_block();
  void begin_it_block(unsigned it_state);
  void store_if(Word condition, Word address, unsigned bytes, Word value);
  void cost_may_depend_on(Word n, Word m);
};

struct Avr : AnyMachine<avr::Cell> {
  const Board& board();
  Word load_flash(Word address);
  Word read_peripheral(uint32_t address);
  void write_peripheral(uint32_t address, Word value);
  void skip_if(Word condition);
  void stack_pointer_changed(unsigned bytes);
};

}  // namespace twiddle::opaque

template void twiddle::thumb::execute(twiddle::opaque::Thumb&, const Instruction&);
template void twiddle::avr::execute(twiddle::opaque::Avr&, const Instruction&);
