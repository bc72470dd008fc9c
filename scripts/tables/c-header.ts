// Lays out generated constants and tables as C.

import type { Block } from './format.ts';

const CELLS_WIDTH = 112;

/** `#define` lines, each with the formula that gives its value. */
export function defines(rows: readonly [name: string, value: number, formula: string][]): Block {
  return rows.map(([name, value, formula]) => `#define ${name} ${value}  // ${formula}`);
}

/** One number as it is, and several as a structure. */
export const initialiser = (fields: readonly (number | string)[]): string =>
  fields.length === 1 ? String(fields[0]) : `{${fields.join(', ')}}`;

/** An array in flash, in as many columns as fit, and a power of two unless `columns` says otherwise. */
export function flashTable(type: string, name: string, cells: readonly string[], columns?: number): Block {
  const width = Math.max(...cells.map((cell) => cell.length)) + 2;
  const count = columns ?? 2 ** Math.floor(Math.log2(CELLS_WIDTH / width));
  const lines = [];
  for (let first = 0; first < cells.length; first += count) {
    const row = cells.slice(first, first + count).map((cell) => `${cell},`.padStart(width));
    lines.push(`   ${row.join('')}`);
  }
  return [`static const ${type} ${name}[${cells.length}] FLASH = {`, ...lines, '};'];
}
