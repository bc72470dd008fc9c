import { CPUS, type AddressRange } from '../../../emulator/boards.ts';
import type { ValueType } from '../../assembler/index.ts';
import { Contract, fromBytes } from '../../catalog/contract.ts';
import { undefinedIn } from '../../elf/index.ts';
import { grouped } from '../../grouped.ts';
import { hex } from '../../hex.ts';
import {
  enterFunction,
  GuestFault,
  parseArgumentWords,
  type CallArgument,
  type CallRequest,
  type CallResult,
  type FunctionCallOptions,
  type Program,
  type TypedArray,
} from '../../machine/index.ts';
import { readBytes } from '../files.ts';
import { load } from '../load.ts';
import { columns, undefinedNote, type RunReport } from './report.ts';
import { sourceOptions, type SourceFlags } from './source-flags.ts';

export interface CallFlags extends FunctionCallOptions, SourceFlags {
  readonly ram?: AddressRange;
  readonly link?: readonly string[];
  readonly as?: keyof typeof COEFFICIENTS;
  readonly seed?: number;
}

type Contents = Uint8Array | readonly number[];

const COEFFICIENTS = { i16: { signed: true, bits: 16 }, i32: { signed: true, bits: 32 } } as const;
const BYTES_PER_LINE = 32;
const COEFFICIENTS_PER_LINE = 8;
/** Enough for a polynomial. */
const MOST_LINES = 32;
const LONGEST_EXAMPLE = 200;

/** A buffer that is no whole number of coefficients, such as a one-byte nonce, stays as bytes. */
function viewed({ buffer }: TypedArray, type: ValueType | undefined): Contents {
  const bytes = new Uint8Array(buffer);
  const length = type && type.bits <= 32 ? bytes.length / (type.bits / 8) : NaN;
  return Number.isInteger(length) ? (fromBytes(bytes, { ...type!, length }) as Contents) : bytes;
}

/** For each buffer, the type that the contract gives it on return. Several fields of different types have none. */
function contractTypes(request: CallRequest): (ValueType | undefined)[] {
  const { program, symbol } = request;
  const { inputs, outputs } = new Contract(program, symbol);
  if (inputs.length + outputs.length === 0) return [];
  const addresses = enterFunction(request);
  const { registers } = program.machine.state();
  const radix = 2 ** CPUS[program.board.cpu].registerBits;
  return addresses.map((address) => {
    const typesAmong = (parameters: typeof inputs): ValueType[] =>
      parameters.flatMap(({ place, type }) => {
        const pointer =
          place.kind === 'memory' && place.pointer.reduce((sum, each) => sum * radix + registers[each]!, 0);
        return pointer === address ? type : [];
      });
    const [first, ...others] = [outputs, inputs].map(typesAmong).find((types) => types.length > 0) ?? [];
    return others.every(({ signed, bits }) => signed === first!.signed && bits === first!.bits) ? first : undefined;
  });
}

/** The likeliest cause of a fault in a call without arguments. */
async function withContractHint(fault: GuestFault, { program, symbol }: CallRequest): Promise<GuestFault> {
  const names = new Contract(program, symbol).arguments.map(({ name }) => name);
  if (names.length === 0) return fault;
  const example = (await import('../../checks/index.ts')).argumentWordsFor(program, symbol).join(' ');
  const advice = example.length <= LONGEST_EXAMPLE ? ` This would do: ${example}` : '';
  const hint = `${symbol} was given no arguments, but its contract asks for ${names.length} (${names.join(', ')}).${advice}`;
  return new GuestFault(fault.kind, `${fault.message}\n${hint}`, fault.location);
}

function bufferRows(contents: Contents, number: number): string[][] {
  const isBytes = contents instanceof Uint8Array;
  const perLine = isBytes ? BYTES_PER_LINE : COEFFICIENTS_PER_LINE;
  const lineCount = Math.ceil(contents.length / perLine);
  const lines = Array.from({ length: Math.min(lineCount, MOST_LINES) }, (_, line) => {
    const part = contents.slice(line * perLine, (line + 1) * perLine);
    return isBytes ? Buffer.from(part).toString('hex') : part.join(' ');
  });
  if (lineCount > MOST_LINES) lines.push(`… (${grouped(contents.length)} in all; --json prints every one)`);
  return lines.map((line, index) => [index === 0 ? `buffer ${number}` : '', line]);
}

function notesOn({ elf, symbols }: Program, symbol: string): string[] {
  const isLocal = symbols.find(symbol).binding === 'local';
  return [
    ...(isLocal
      ? [`Note: ${symbol} is local to its file. If it is C, the compiler may have changed its arguments.`]
      : []),
    ...undefinedNote(undefinedIn(elf)),
  ];
}

function describe(run: CallResult, buffers: readonly Contents[]): string {
  const { cpu, board, result, value, request } = run;
  const rows = [
    ['cycles', grouped(run.cycles)],
    ['instructions', grouped(run.instructions)],
    ['stack', `${grouped(run.stackBytes)} bytes`],
    ['result', `${value ?? result} (${cpu === 'avr' ? 'r25:r22' : 'r0'} = ${hex(result, 8)})`],
    ...buffers.flatMap(bufferRows),
  ];
  return [`${request.symbol} on ${cpu} (${board})`, columns(rows), ...notesOn(request.program, request.symbol)].join(
    '\n',
  );
}

export async function prepareCall(
  path: string,
  words: readonly string[],
  flags: CallFlags,
): Promise<{ program: Program; args: CallArgument[] }> {
  const program = await load(path, { ...flags, ...sourceOptions(flags) });
  const ramBytes = program.board.ram.bytes + (flags.ram?.bytes ?? 0);
  return { program, args: parseArgumentWords(words, { seed: flags.seed ?? 1, ramBytes, readFile: readBytes }) };
}

export async function callCommand(
  path: string,
  symbol: string,
  words: readonly string[],
  flags: CallFlags,
): Promise<RunReport> {
  const { program, args } = await prepareCall(path, words, flags);
  const request = { program, symbol, args, options: flags };
  const types = flags.as ? [] : contractTypes(request);
  try {
    const run = program.call(symbol, args, flags);
    const buffers = run.buffers.map((buffer) => viewed(buffer, flags.as && COEFFICIENTS[flags.as]));
    const shown = run.buffers.map((buffer, index) => (types[index] ? viewed(buffer, types[index]) : buffers[index]!));
    return { value: { ...run, buffers }, text: describe(run, shown), program, name: symbol };
  } catch (error) {
    throw error instanceof GuestFault && args.length === 0 ? await withContractHint(error, request) : error;
  }
}
