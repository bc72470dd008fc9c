// Why an instruction cost what it did, in words. docs/timing.md has the rules in full.

import type { COST_REASONS } from '../../emulator/protocol.ts';

export type CostReason = (typeof COST_REASONS)[number];

/** An instruction takes one cycle, plus the cycles of each of its terms. */
export interface CostTerm {
  readonly reason: CostReason;
  readonly cycles: number;
}

export const COST_EXPLANATIONS: Readonly<Record<CostReason, string>> = {
  skipped: 'its condition failed, so it did nothing',
  folded: 'it ran alongside the 16-bit instruction before it',
  'multiply-accumulate': 'adding to a product takes a second cycle',
  'long-multiply': 'a 64-bit product takes longer the more halves of its factors are not zero',
  'multiply-overlap': 'it started while the long multiplication was finishing',
  divide: 'a division takes longer the more bits its quotient has',
  load: 'a load needs a cycle for the address and one for the data',
  'behind-access': 'it started during the data cycle of the access before it',
  'address-wait': 'its address had to wait for the instruction before it',
  'buffered-store': 'the write buffer finishes a store in the background',
  'indexed-store': 'a store with a register offset takes a second cycle',
  multiple: 'each register moved takes a cycle',
  misaligned: 'a misaligned access is split into pieces',
  'bus-busy': 'the bus was still busy with a store',
  'bus-switch': 'it uses another bus than the access just before it',
  'load-after-store': 'the RAM was still busy with a store',
  'slow-ram': 'the core had to win back a block of RAM',
  'flash-turn': 'two reads from flash must let a fetch in between them',
  'branch-taken': 'the jump had to fetch its target',
  'branch-not-taken': 'the branch was not taken',
  'fetch-wait': 'the instruction had not yet been fetched',
  'register-pair': 'moving two registers takes a second cycle',
  system: 'special registers, barriers and waits take longer',
  'byte-multiply': 'a multiplication takes a second cycle',
  'word-arithmetic': 'it works on two bytes, one after the other',
  'data-access': 'reaching memory takes a second cycle',
  'flash-read': 'reading flash takes two more cycles',
  'return-address': 'the return address passes through the stack a byte at a time',
  skip: 'each word skipped takes a cycle',
  waiting: 'the core then waited for an interrupt',
  exception: 'the core then entered or left a handler',
};
