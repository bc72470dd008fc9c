// Calls a function with JavaScript's values, by the platform's calling convention.

import { CPUS, type Cpu } from '../../../emulator/boards.ts';
import { TwiddleError } from '../../errors.ts';
import { checkOptions } from '../../misuse.ts';
import {
  bitsOf,
  checkIntegerType,
  untypedInteger,
  type CallArgument,
  type IntegerType,
  type PlainArgument,
  type Secret,
  type TypedArray,
} from './arguments.ts';
import type { Argument, CallOptions } from '../machine.ts';
import type { Program } from './program.ts';

export interface FunctionCallOptions extends CallOptions {
  /** The function's return type, to get its `value`. */
  readonly returns?: IntegerType;
}

/** All that it takes to make a call again. Its arrays are the caller's own. */
export interface CallRequest {
  readonly program: Program;
  readonly symbol: string;
  readonly args: readonly CallArgument[];
  readonly options: FunctionCallOptions;
}

type BufferOf<Arg> = Arg extends Secret<infer Value> ? Extract<Value, TypedArray> : Extract<Arg, TypedArray>;

type BuffersOf<Args extends readonly unknown[]> = Args extends readonly []
  ? []
  : Args extends readonly [infer First, ...infer Rest]
    ? [BufferOf<First>] extends [never]
      ? BuffersOf<Rest>
      : [BufferOf<First>, ...BuffersOf<Rest>]
    : BufferOf<Args[number]>[];

export interface CallResult<Args extends readonly CallArgument[] = readonly CallArgument[]> {
  readonly cpu: Cpu;
  readonly board: string;
  readonly cycles: number;
  readonly instructions: number;
  readonly stackBytes: number;
  /** r0, or r25:r22, unsigned. */
  readonly result: number;
  /** What the function returned, if `returns` gave its type. It is a bigint if that has 64 bits. */
  readonly value?: number | bigint;
  /** For each array passed, a new one of the same type with its final contents. */
  readonly buffers: BuffersOf<Args>;
  /** Not enumerable, so that printing, comparing and JSON leave it out. */
  readonly request: CallRequest;
}

const ARRAY_TYPES = {
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  BigUint64Array,
  BigInt64Array,
};

/** By its tag, which is also right for a `Buffer` and for an array from a test runner's other realm. */
const typeOf = (array: TypedArray): (new (buffer: ArrayBuffer) => TypedArray) | undefined =>
  ARRAY_TYPES[array[Symbol.toStringTag]];

export const isArray = (argument: unknown): argument is TypedArray =>
  ArrayBuffer.isView(argument) && typeOf(argument as TypedArray) !== undefined;

export function unmarked(argument: CallArgument): PlainArgument {
  const isSecret = (argument as Partial<Secret> | undefined)?.kind === 'secret';
  return isSecret ? unmarked((argument as Secret).value) : (argument as PlainArgument);
}

function toMachine(argument: PlainArgument, index: number, { symbols, board }: Program): Argument {
  if (isArray(argument)) return new Uint8Array(argument.buffer, argument.byteOffset, argument.byteLength);
  if (typeof argument === 'number') return untypedInteger(argument, 32);
  if (typeof argument === 'bigint') return untypedInteger(argument, 64);
  if (argument?.kind === 'integer') return argument;
  if (argument?.kind === 'symbol')
    return { value: BigInt(symbols.pointerTo(argument.name)), bytes: board.cpu === 'avr' ? 2 : 4 };
  const advice = Array.isArray(argument)
    ? 'A plain array has no width: write Int32Array.from(…) or the like.'
    : 'Pass a number, a bigint, a typed array of integers, symbol(name), or a typed integer such as u16(1).';
  throw new TwiddleError('usage', `Argument ${index + 1} cannot be passed. ${advice}`);
}

/** Arm returns from r0 upwards. The AVR returns in an even number of registers that ends with r25. */
export function resultRegisters(cpu: Cpu, type: IntegerType): number[] {
  const bits = bitsOf(type);
  const first = cpu === 'avr' ? 26 - Math.max(bits / 8, 2) : 0;
  return Array.from({ length: Math.ceil(bits / CPUS[cpu].registerBits) }, (_, index) => first + index);
}

function returned(registers: readonly number[], cpu: Cpu, type: IntegerType): number | bigint {
  const bits = bitsOf(type);
  const width = BigInt(CPUS[cpu].registerBits);
  const whole = resultRegisters(cpu, type).reduceRight(
    (sum, number) => (sum << width) | BigInt(registers[number]!),
    0n,
  );
  const value = type.startsWith('i') ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole);
  return bits === 64 ? value : Number(value);
}

/** Stops at the function's first instruction. Returns the addresses of the buffers. */
export function enterFunction({ program, symbol, args, options }: CallRequest): number[] {
  return program.machine.enter(
    program.symbols.findFunction(symbol).address,
    args.map((argument, index) => toMachine(unmarked(argument), index, program)),
    options,
  );
}

/** r0, or r25:r22, unsigned. */
export const resultOf = (registers: readonly number[], cpu: Cpu): number => Number(returned(registers, cpu, 'u32'));

export function callFunction(request: CallRequest): CallResult {
  const { program, args, options } = request;
  const { returns } = checkOptions(options);
  if (!Array.isArray(request.args))
    throw new TwiddleError('usage', `The arguments go in an array: call(name, [a, b]).`);
  if (returns !== undefined) checkIntegerType(returns);
  const plain = args.map(unmarked);
  const addresses = enterFunction(request);
  const { cycles, instructions, stackBytes, registers } = program.finish();
  const buffers = plain.filter(isArray).map((array, index) => {
    const bytes = program.machine.read(addresses[index]!, array.byteLength);
    return new (typeOf(array)!)(bytes.buffer as ArrayBuffer);
  });
  const { cpu, name: board } = program.board;
  const result = resultOf(registers, cpu);
  const value = returns && { value: returned(registers, cpu, returns) };
  const outcome = { cpu, board, cycles, instructions, stackBytes, result, ...value, buffers };
  return Object.defineProperty(outcome, 'request', { value: request }) as CallResult;
}
