// Calls a function by its contract: the `in` and `out` annotations before its label.

import { CPUS } from '../../emulator/boards.ts';
import type { Bounds, Parameter, RegisterGroup, ValueType } from '../assembler/index.ts';
import {
  secret,
  type Argument,
  type CallOptions,
  type CallRequest,
  type MachineState,
  type Program,
} from '../machine/index.ts';
import type { Data, Datum } from './operation.ts';

/** More than this starts lower down than a board's default address, to leave room for the stack. */
const LARGEST_DEFAULT_BUFFERS = 16 * 1024;

export const byteLength = ({ bits, length = 1 }: ValueType): number => (bits / 8) * length;

export function registersOf({ place }: Parameter): RegisterGroup {
  if (place.kind === 'lane') return [place.register];
  return place.kind === 'memory' ? place.pointer : place.registers;
}

export function boundsOf({ bounds, type: { signed, bits } }: Pick<Parameter, 'bounds' | 'type'>): Bounds {
  const size = 1n << BigInt(bits);
  return bounds ?? (signed ? { low: -size / 2n, high: size / 2n - 1n } : { low: 0n, high: size - 1n });
}

export function toBytes(datum: Datum | undefined, type: ValueType, room = byteLength(type)): Uint8Array {
  const bytes = new Uint8Array(room);
  const width = type.bits / 8;
  const elements = typeof datum === 'object' ? datum : [datum ?? 0];
  for (let index = 0; index < elements.length; index++) {
    const element = elements[index]!;
    for (let byte = 0; byte < width; byte++) {
      bytes[index * width + byte] =
        width > 4 ? Number((BigInt(element) >> BigInt(8 * byte)) & 0xffn) : Number(element) >> (8 * byte);
    }
  }
  return bytes;
}

/** Elements of arrays have at most 32 bits. */
export function fromBytes(bytes: Uint8Array, { signed, bits, length }: ValueType): Datum {
  if (bits === 64) return new DataView(bytes.buffer)[signed ? 'getBigInt64' : 'getBigUint64'](0, true);
  if (bits === 8 && !signed && length !== undefined) return bytes;
  const element = (index: number): number => {
    let word = 0;
    for (let byte = 0; byte < bits / 8; byte++) word = (word >>> 8) | (bytes[(index * bits) / 8 + byte]! << 24);
    return signed ? word >> (32 - bits) : word >>> (32 - bits);
  };
  return length === undefined
    ? element(0)
    : Array<number>(length)
        .fill(0)
        .map((_, index) => element(index));
}

/** A parameter that is an argument, with the bytes of its buffer if it has one. */
type Passed = Parameter & { readonly room: number };

/** A call in progress. */
export interface ContractCall {
  /** The bytes of the buffers passed. */
  readonly bufferBytes: number;
  /** Reads the outputs, once the function has returned. */
  outputs(state: MachineState): Data;
}

/** The same, with what the function was given and where its buffers are. */
export interface EnteredCall extends ContractCall {
  readonly args: readonly Argument[];
  readonly options: CallOptions;
  readonly addresses: readonly number[];
}

export class Contract {
  readonly symbol: string;
  readonly inputs: readonly Parameter[];
  readonly outputs: readonly Parameter[];
  /** One parameter for each argument, in the order of the call. */
  readonly arguments: readonly Passed[];

  constructor(program: Program, symbol: string) {
    const address = program.addressOf(symbol);
    const parameters = program
      .annotationsNamed([])
      .flatMap(({ statement, address: where }) =>
        where === address && (statement.form === 'in' || statement.form === 'out') ? statement : [],
      );
    this.symbol = symbol;
    this.inputs = parameters.filter(({ form }) => form === 'in');
    this.outputs = parameters.filter(({ form }) => form === 'out');

    const passed = [...this.inputs, ...this.outputs.filter(({ place }) => place.kind === 'memory')];
    // Arm fills its argument registers upwards, and the AVR downwards.
    const order = CPUS[program.board.cpu].instructionSet === 'avr' ? -1 : 1;
    // An output may be written over an input, and need more room than it.
    const withRoom = (parameter: Parameter): Passed => {
      const sharers = passed.filter((other) => registersOf(other)[0] === registersOf(parameter)[0]);
      return { ...parameter, room: Math.max(...sharers.map(({ type }) => byteLength(type))) };
    };
    this.arguments = passed
      .filter((parameter) => passed.find((other) => registersOf(other)[0] === registersOf(parameter)[0]) === parameter)
      .map(withRoom)
      .sort((a, b) => order * (registersOf(a)[0]! - registersOf(b)[0]!));
  }

  /** The arguments that pass `values`, which are named as the inputs are. */
  #argumentsFor(values: Data): Argument[] {
    return this.arguments.map(({ form, name, type, place, room }) => {
      const datum = form === 'in' ? values[name] : undefined;
      if (place.kind === 'memory') return toBytes(datum, type, room);
      return { value: BigInt(datum as number | bigint), bytes: type.bits / 8 };
    });
  }

  /** The bytes of the contract's buffers, and of any among `trailing`. */
  bufferBytesWith(trailing: readonly Argument[]): number {
    const own = this.arguments.map(({ place, room }) => (place.kind === 'memory' ? room : 0));
    const others = trailing.map((argument) => (argument instanceof Uint8Array ? argument.length : 0));
    return [...own, ...others].reduce((sum, bytes) => sum + bytes, 0);
  }

  /** A call that was entered here, in the form that `Program.call` takes, with the contract's secrets marked. */
  requestFor(program: Program, { args, options }: EnteredCall): CallRequest {
    const marked = args.map((argument, index) => {
      const plain = argument instanceof Uint8Array ? argument : ({ kind: 'integer', ...argument } as const);
      return this.arguments[index]?.secret ? secret(plain) : plain;
    });
    return { program, symbol: this.symbol, args: marked, options };
  }

  /** Stops `program` at the function's first instruction, with `values` as its inputs and then `trailing`. */
  enter(program: Program, values: Data, options?: CallOptions, trailing: readonly Argument[] = []): EnteredCall {
    const buffers = this.arguments.filter(({ place }) => place.kind === 'memory');
    const bufferBytes = this.bufferBytesWith(trailing);
    const lowerDown = bufferBytes > LARGEST_DEFAULT_BUFFERS ? program.firstFreeAddress : undefined;
    const args = [...this.#argumentsFor(values), ...trailing];
    const settled = { ...options, buffers: options?.buffers ?? lowerDown };
    const addresses = program.enter(this.symbol, args, settled);
    const { registerBits } = CPUS[program.board.cpu];

    const bytesOf = (output: Parameter, state: MachineState): Uint8Array => {
      const registers = registersOf(output);
      if (output.place.kind === 'memory') {
        const buffer = buffers.findIndex((parameter) => registersOf(parameter)[0] === registers[0]);
        return program.machine.read(addresses[buffer]! + output.place.offset, byteLength(output.type));
      }
      const words = registers.toReversed().map((register) => state.registers[register]!);
      return toBytes(words, { signed: false, bits: registerBits, length: words.length });
    };
    return {
      args,
      options: settled,
      addresses,
      bufferBytes,
      outputs: (state) =>
        Object.fromEntries(this.outputs.map((output) => [output.name, fromBytes(bytesOf(output, state), output.type)])),
    };
  }
}
