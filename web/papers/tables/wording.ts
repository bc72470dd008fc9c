// Figures as the tables write them.

import { differenceOf, findBoard, type Figure, type TableRow } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';

const UNITS: Readonly<Record<string, string>> = { cycles: '', integer: '', percent: '%', bytes: ' B' };

/** Ours has as many decimals as the published figure, and two if that is whole by chance. */
export function amountOf(value: number, { published, unit }: Figure): string {
  const decimals = String(published).split('.')[1]?.length ?? 0;
  const digits = Number.isInteger(value) ? decimal(value) : value.toFixed(Math.max(decimals, 2));
  return digits + (UNITS[unit] ?? ` ${unit}`);
}

export const speedUp = (own: number, baseline: number): string => `${(baseline / own).toFixed(2)}×`;

export function differenceIn(row: TableRow): string {
  const percent = differenceOf(row)!;
  const size = Math.abs(percent).toFixed(1);
  return `${size === '0.0' ? '' : percent > 0 ? '+' : '−'}${size}%`;
}

export function conditionsOf({ cpu, board, stack }: TableRow): string {
  if (board === undefined) return 'simulated circuit';
  return findBoard(cpu, board).title + (stack === undefined ? '' : ' (data in SRAM2 as far as it fits)');
}
