import type { AddressRange } from '../../../emulator/boards.ts';
import { undefinedIn } from '../../elf/index.ts';
import { grouped } from '../../grouped.ts';
import { hex } from '../../hex.ts';
import {
  parseArgumentWords,
  type CallArgument,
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

const COEFFICIENTS = { i16: Int16Array, i32: Int32Array };
const BYTES_PER_LINE = 32;
const COEFFICIENTS_PER_LINE = 8;
/** Enough for a polynomial. */
const MOST_LINES = 32;

/** A buffer that is no whole number of coefficients, such as a one-byte nonce, stays as bytes. */
function viewed({ buffer }: TypedArray, as: CallFlags['as']): Contents {
  const type = as && COEFFICIENTS[as];
  const isWhole = type && buffer.byteLength % type.BYTES_PER_ELEMENT === 0;
  return isWhole ? Array.from(new type(buffer as ArrayBuffer)) : new Uint8Array(buffer);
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
  const run = program.call(symbol, args, flags);
  const buffers = run.buffers.map((buffer) => viewed(buffer, flags.as));
  return { value: { ...run, buffers }, text: describe(run, buffers), program, name: symbol };
}
