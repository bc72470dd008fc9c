/* The emulator's C ABI. The module has no imports, and one instance is one machine.
 *
 * Call `_initialize` once, then `twiddle_load`. Each call of a guest function is `twiddle_begin_call`, its arguments,
 * `twiddle_enter`, and then `twiddle_run` or `twiddle_seek`. For firmware, `twiddle_reset` takes the place of the
 * first three. Stops, refusals and status words are numbered as in emulator/protocol.ts, and boards as in
 * emulator/boards.ts. A pointer that is returned holds until the next call.
 */
#pragma once

#include <stdint.h>

#ifdef __wasm__
#define TWIDDLE_EXPORT(name) __attribute__((export_name(#name))) name
#else
#define TWIDDLE_EXPORT(name) name
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Room for `bytes` of input, which the host fills for a function below that takes "the input". */
uint8_t* TWIDDLE_EXPORT(twiddle_input)(uint32_t bytes);

/* How fast the programs loaded from now on may run: by default, in blocks. All speeds give the same results.
 *
 * A host that allows translation leaves TRANSLATION_SLOTS entries of the module's function table to it, from
 * `first_slot`. Unless `is_eager` is 0, code goes to the highest speed at once, which suits only tests.
 */
void TWIDDLE_EXPORT(twiddle_set_speed)(uint32_t speed, uint32_t is_eager, uint32_t first_slot);

/* Loads the input, a linked ELF file, with RAM beyond the board's if `ram_bytes` is not 0. Returns a refusal. */
uint32_t TWIDDLE_EXPORT(twiddle_load)(uint32_t board, uint32_t ram_address, uint32_t ram_bytes);

/* The value of the symbol that the input names, or -1. */
int64_t TWIDDLE_EXPORT(twiddle_symbol)(void);

/* Puts memory back as it was loaded. Buffers go upwards from `buffers`, the stack below `stack`; 0 is the default. */
void TWIDDLE_EXPORT(twiddle_begin_call)(uint32_t buffers, uint32_t stack);

/* Adds an integer argument of 1 to 8 bytes. `value` is already sign- or zero-extended. */
void TWIDDLE_EXPORT(twiddle_add_integer)(uint64_t value, uint32_t bytes);

/* Adds a pointer to a new buffer that holds the input. Returns its address, or a refusal negated. */
int64_t TWIDDLE_EXPORT(twiddle_add_buffer)(void);

/* Passes the arguments by the platform's calling convention and stops at `address`. Returns a refusal.
 * Until this has succeeded, running ends at once in a fault. */
uint32_t TWIDDLE_EXPORT(twiddle_enter)(uint32_t address, uint64_t max_cycles);

/* Starts the program from reset. Unless the input is empty, the run ends when the console ends with it.
 * Returns a refusal. */
uint32_t TWIDDLE_EXPORT(twiddle_reset)(uint64_t max_cycles);

/* Runs at most this many instructions. Returns a stop. After a fault, the state is that before the instruction. */
uint32_t TWIDDLE_EXPORT(twiddle_run)(uint64_t instructions);

/* Goes to the moment when this many instructions have run, and ends any recording. Returns a stop. */
uint32_t TWIDDLE_EXPORT(twiddle_seek)(uint64_t position);

/* Goes on with the run or seek that stopped with code ready. Returns a stop. The host first instantiates the module
 * that `twiddle_status` locates, with this one's memory as e.m and its table as e.t. If it cannot, none is offered
 * again. */
uint32_t TWIDDLE_EXPORT(twiddle_resume)(uint32_t was_compiled);

/* Makes each `twiddle_run` from here on write logs, which `twiddle_status` locates. All below are 32-bit words.
 *
 * The input lists probes: an address; 1 if arriving by a jump does not count; the number of places; and for each
 * place, `low_register | high_register << 8 | memory_bytes << 16` and an offset. A place is the value of
 * high:low (255 for no high register), or if `memory_bytes` is 1 to 4, the memory at that value plus the offset.
 *
 * The probe log has, for each probe passed: its number, with bit 31 set if it met unmapped memory; the instructions
 * and the cycles since the run began; and the value of each place.
 * The step log has, for each instruction: its address; its cycles; masks of the registers read and written; the lowest
 * address of the data that it accessed; and `bytes_loaded | bytes_stored << 16`. On AVR only RAM counts as data.
 */
void TWIDDLE_EXPORT(twiddle_record)(uint32_t logs_steps);

/* Adds watchpoints to the recording that has just begun. The input has three words for each: the address of some data,
 * as in the step log; its size in bytes; and 1 for loads plus 2 for stores. More than MOST_WATCHES make the run slow.
 *
 * They are numbered after the probes. An instruction that hits one adds a record with no places to the probe log, with
 * the instructions and the cycles after it.
 */
void TWIDDLE_EXPORT(twiddle_watch)(void);

/* Adds a profile to the recording that has just begun. The input and the tables are whole numbers, as doubles.
 *
 * The input is: the first cycle, the last and the grain of the timeline; the number of functions; their first
 * addresses in order, plus 1 where the extent is known; and the rows of `frames` for this moment, if any are known.
 */
void TWIDDLE_EXPORT(twiddle_profile)(void);

/* A count of numbers and then the numbers, or null without a profile. A moment is a position and a cycle. The rows:
 *   costs    address; cost reason, or -1 for the one cycle of each execution; cycles. Rows may share the first two.
 *   tree     parent's row; function; calls; cycles outside its children. Row 0 is the root.
 *   frames   function; entry; the address that led to it; sp before that; exception number; the moment it began.
 *   spans    function, or 2^32 - 1 for several; depth; calls; the moments of its start and end.
 *   samples  for each grain's boundary: the first position at or after it, and the stack's most bytes since the last.
 */
const double* TWIDDLE_EXPORT(twiddle_profile_table)(uint32_t table);

const uint64_t* TWIDDLE_EXPORT(twiddle_status)(void);

/* The guest's data at `address`, or null unless all of it is mapped. */
const uint8_t* TWIDDLE_EXPORT(twiddle_read)(uint32_t address, uint32_t bytes);

/* These two change the guest, so moments before them can no longer be sought. */

/* Copies the input into RAM. Returns 0 if it does not fit there. */
uint32_t TWIDDLE_EXPORT(twiddle_write)(uint32_t address);

/* The number after the last register sets the flags. On Arm, s0 to s31 and the FPSCR come next. */
void TWIDDLE_EXPORT(twiddle_set_register)(uint32_t number, uint32_t value);

#ifdef __cplusplus
}
#endif
