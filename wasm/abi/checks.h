/* What checker.wasm has beyond twiddle.h. Codes are numbered as in emulator/checks/protocol.ts.
 *
 * Plans and reports are 32-bit words. A list starts with its length, and a wide number is two words, the low one first.
 * Registers are numbered from 0, and the cells of semantics/operands.h from 32: together they are slots.
 */
#pragma once

#include "wasm/abi/twiddle.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Starts to check the call that has just been entered. Nothing but these functions may then move or change the guest.
 * The input is the plan:
 *
 *   whose way to record: 0 for none, 1 for secrets, 2 for undefined values; 1 if going back is to be possible;
 *   the width of the sums to list, or 0; 1 if the function is known to return something;
 *   lists of the secret arguments, the registers of the result, areas, results in memory, and watches
 *
 *   area     address; bytes; kind
 *   result   address; bytes
 *   watch    kind; address; 1 if above a label; its peak; bits; 1 if signed; 1 if it may wrap; length, or 0;
 *            wide low and high bounds; place; a list of terms, which for a declassification give its bytes
 *   place    a list of registers; lowest bit; bits; 1 if signed; 1 if in memory; offset
 *   term     kind; a wide constant, or the watch of an argument; for a place, that
 */
void TWIDDLE_EXPORT(twiddle_check)(void);

/* Goes to the moment when this many instructions have run. Returns a stop, which after an interrupt is `halted`. */
uint32_t TWIDDLE_EXPORT(twiddle_check_to)(uint32_t position);

/* The number of words, and then lists of each slot's secret bits, of peaks, and of findings.
 *
 *   peak     how often it was passed; wide least and greatest values. The last is that of the listed sums.
 *   finding  cause; address; position; count; subject; wide value; detail; origin; a list of addresses and positions
 *
 *   cause                        subject        value                detail
 *   undefined-register           slot
 *   undefined-memory             result         address
 *   read-outside, write-outside  bytes          address              the stack's lowest byte
 *   clobbered, not-zero          slot           function's watch
 *   unbalanced-stack             its watch      bytes left on it
 *   misaligned-stack             its watch      sp
 *   range, overflow              watch          the number           index
 *   listed-sum                                  the sum
 *
 * The last two parts are the way that a recorded value came, in which the address 2^32 - 1 is a gap. An origin is
 * 0xffffff00 plus a slot, 0xfffffe00 plus an argument's index, or an address.
 */
const uint32_t* TWIDDLE_EXPORT(twiddle_check_report)(void);

/* The secret bits of each byte of the guest's data. */
const uint8_t* TWIDDLE_EXPORT(twiddle_check_secrets)(uint32_t address, uint32_t bytes);

#ifdef __cplusplus
}
#endif
