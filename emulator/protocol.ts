// The codes that cross the C ABI. Each travels as its index in its list, and the build turns the lists into C++ enums.

/** Why `run` or `seek` came back. docs/firmware.md has the rules of those that only firmware meets. */
export const STOPS = ['paused', 'returned', 'fault', 'log-full', 'exited', 'halted', 'matched', 'code-ready'] as const;

/** How far code may go when it is hot, from the slowest. */
export const SPEEDS = ['stepper', 'blocks', 'translation'] as const;

/** The most translated functions that a machine has at one time. */
export const TRANSLATION_SLOTS = 2048;

/** The instructions between two checkpoints, until a run grows so long that every other one is dropped. */
export const CHECKPOINT_INTERVAL = 1 << 20;

/** The most ranges of data that one recording can watch. */
export const MOST_WATCHES = 4;

/** Why a program or a call could not be set up. */
export const REFUSALS = [
  'none',
  'malformed-elf',
  'wrong-architecture',
  'too-much-memory',
  'segment-outside-chip',
  'buffer-outside-ram',
  'buffer-over-data',
  'stack-outside-ram',
  'stack-over-data',
  'no-vector-table',
  'initial-sp-outside-ram',
] as const;

export const FAULTS = [
  'none',
  'undefined-instruction',
  'missing-instruction',
  'misplaced-instruction',
  'float-arithmetic',
  'bad-fetch',
  'bad-read',
  'bad-write',
  'read-only',
  'misaligned',
  'peripheral',
  'arm-state',
  'stack-overflow',
  'cycle-limit',
  'breakpoint',
  'supervisor-call',
  'sleep',
  'self-programming',
  'peripheral-setting',
  'unprivileged',
  'float-disabled',
  'no-handler',
  'fault-handler',
  'exception-return',
  'semihosting',
  'console-full',
] as const;

/** Why an instruction cost more or less than one cycle. */
export const COST_REASONS = [
  'skipped',
  'folded',
  'multiply-accumulate',
  'long-multiply',
  'multiply-overlap',
  'divide',
  'load',
  'behind-access',
  'address-wait',
  'buffered-store',
  'indexed-store',
  'multiple',
  'misaligned',
  'bus-busy',
  'bus-switch',
  'load-after-store',
  'slow-ram',
  'flash-turn',
  'branch-taken',
  'branch-not-taken',
  'fetch-wait',
  'register-pair',
  'system',
  'byte-multiply',
  'word-arithmetic',
  'data-access',
  'flash-read',
  'return-address',
  'skip',
  'waiting',
  'exception',
] as const;

/** What `twiddle_profile_table` can give. */
export const PROFILE_TABLES = ['costs', 'tree', 'frames', 'spans', 'samples'] as const;

/** How a function was entered. A jump or a fall into it is a tail call, which returns when its caller does. */
export const FRAME_ENTRIES = ['call', 'tail-call', 'exception'] as const;

/** The 64-bit words that `twiddle_status` returns. The registers follow them. */
export const STATUS_WORDS = [
  'instructions',
  'cycles',
  'pc',
  /** xPSR or SREG. */
  'flags',
  'sp',
  'stack-bytes',
  /** The address of the instruction that ran last. */
  'previous-pc',
  /** Where its cost's terms are, and how many: two bytes each, a reason and a signed number of cycles. */
  'cost-terms',
  'cost-term-count',
  /** Two more terms, too large for a byte, for what happened between that instruction and the next. */
  'waiting-cycles',
  'exception-cycles',
  /** Where the bytes printed so far are, and how many. */
  'console',
  'console-bytes',
  /** A signed 32-bit number, once the program has exited. */
  'exit-code',
  'fault',
  /** The address or instruction word at fault. */
  'fault-detail',
  /** Where the logs of the last `twiddle_run` are, and their lengths in 32-bit words. */
  'step-log',
  'step-log-words',
  'probe-log',
  'probe-log-words',
  /** Where the module is that is ready to be compiled, and its size. */
  'translation',
  'translation-bytes',
  /** How many instructions the machine has ever run at each of the two higher speeds, replays included. */
  'interpreted',
  'translated',
  /** Where s0 to s31 and the FPSCR are, as 32-bit words, if the core has them. */
  'float-registers',
  'registers',
] as const;
