// What a command has to say, for people and for scripts.

import { grouped } from '../../grouped.ts';
import type { GuestFault, Program } from '../../machine/index.ts';
import type { LineProfile } from '../../trace/index.ts';

export interface Report {
  /** Printed with --json. */
  readonly value: unknown;
  readonly text: string;
  /** For standard error, where `text` is the guest's own. */
  readonly aside?: string;
  /** One that still left something to report. */
  readonly fault?: GuestFault;
  /** A wrong result, which makes the exit status 1. */
  readonly failed?: boolean;
}

/** Of a command that has run guest code, with what it takes to profile that. */
export interface RunReport extends Report {
  readonly program: Program;
  readonly name: string;
}

/** Rows of cells, in columns two spaces apart. Those listed in `numeric` are aligned to the right. */
export function columns(rows: readonly (readonly string[])[], numeric: readonly number[] = []): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const padded = (cell: string, column: number): string =>
    numeric.includes(column) ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!);
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

export const placeOf = ({ file, line }: LineProfile): string =>
  file === undefined ? '(no source)' : `${file}:${line}`;

/** Cycles, and their share of all. */
export const shareCells = (cycles: number, all: number): string[] => [
  grouped(cycles),
  `${((100 * cycles) / all).toFixed(1)}%`,
];

/** Taking the address of an undefined symbol is no fault, so a missing constant could otherwise pass unseen. */
export const undefinedNote = (names: readonly string[]): string[] =>
  names.length > 0 ? [`Note: not defined, and a fault if called, read or written: ${names.join(', ')}.`] : [];

/** A terminal would obey control characters, so all but tabs and the ends of lines are spelled out. */
export function harmless(text: string): string {
  const spelled = (control: string): string => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return text.replace(/\r\n|\n\r/g, '\n').replace(/[^\P{Cc}\t\n]/gu, spelled);
}

/** Byte strings become hexadecimal, and 64-bit numbers, which JSON's cannot hold, become decimal strings. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, item: unknown) => {
    if (item instanceof Uint8Array) return Buffer.from(item).toString('hex');
    return typeof item === 'bigint' ? String(item) : item;
    // JSON leaves the controls from DEL up as they are, and a terminal would obey some of them.
  }).replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
