// A call of a user's own function, which can be explored like a kernel but has no reference to be checked against.

import type { AddressRange } from '../../../emulator/boards.ts';
import {
  enterFunction,
  isArray,
  resultOf,
  unmarked,
  type CallArgument,
  type CallOptions,
  type MachineState,
  type Program,
} from '../../machine/index.ts';
import type { Entry } from '../entries.ts';
import type { Kernel, KernelCall, RunOptions, Verdict } from '../kernel.ts';
import type { Operation, Variant } from '../operation.ts';

export interface PassedBuffer extends AddressRange {
  /** Which argument points to it, counted from 0. */
  readonly argument: number;
}

/** What a `Kernel` and a `FunctionCall` have in common. */
export interface Callable extends Pick<Kernel, 'program' | 'board' | 'inputs' | 'judge'> {
  readonly entry: Pick<Entry, 'id' | 'cpu' | 'picture'> & {
    readonly operation: Pick<Operation, 'modulus' | 'scheme'>;
    readonly variant: Pick<Variant, 'constants'>;
  };
  enter(options?: RunOptions): KernelCall;
  readonly sources: Pick<Kernel['sources'], 'get'>;
  /** Where the latest call of a user's function has its buffers. */
  readonly buffers?: readonly PassedBuffer[];
}

/** What the catalog would say of a kernel, as far as the annotations tell. */
function entryOf(program: Program, id: string): Callable['entry'] {
  const regions = program.annotations.flatMap(({ statement }) => (statement.form === 'begin' ? statement : []));
  const moduli = new Set(regions.flatMap(({ keys }) => (keys.modulus?.kind === 'constant' ? keys.modulus.value : [])));
  const modulus = moduli.size === 1 ? Number([...moduli][0]) : 0;
  return {
    id,
    cpu: program.board.cpu,
    picture: regions.some(({ kind }) => kind === 'butterfly') ? 'butterflies' : 'stages',
    operation: Number.isSafeInteger(modulus) && modulus > 1 ? { modulus } : {},
    variant: {},
  };
}

export class FunctionCall implements Callable {
  readonly entry: Callable['entry'];
  readonly program: Program;
  readonly board: Callable['board'];
  readonly sources: Callable['sources'];
  readonly args: readonly CallArgument[];
  readonly inputs = [];
  buffers: readonly PassedBuffer[] = [];

  /** `read` gives the text of a source file. */
  constructor(program: Program, symbol: string, args: readonly CallArgument[], read: Callable['sources']['get']) {
    this.entry = entryOf(program, symbol);
    this.program = program;
    this.board = program.board;
    this.sources = { get: read };
    this.args = args;
  }

  enter(options: CallOptions = {}): KernelCall {
    const { program, args } = this;
    const addresses = enterFunction({ program, symbol: this.entry.id, args, options });
    this.buffers = args
      .map(unmarked)
      .flatMap((value, argument) => (isArray(value) ? { argument, bytes: value.byteLength } : []))
      .map((buffer, index) => ({ ...buffer, address: addresses[index]! }));
    return {
      inputs: {},
      bufferBytes: this.buffers.reduce((sum, { bytes }) => sum + bytes, 0),
      outputs: ({ registers }) => ({ result: resultOf(registers, this.board.cpu) }),
    };
  }

  judge(call: KernelCall, state: MachineState): Verdict {
    return { outputs: call.outputs(state), correct: true, hasNoReference: true };
  }
}
