// The manual's table of published, paper and tuned figures.

import { grouped } from '../../library/grouped.ts';
import type { Cost, Measured } from './measure.ts';

/** The timing model's largest error against a chip, in per cent (docs/timing.md). */
const MODEL_ERROR = 4.3;
const CPU_NAMES: Readonly<Record<string, string>> = { avr: 'AVR', 'cortex-m3': 'M3', 'cortex-m4': 'M4' };

const HEADING = [
  '| CPU | Operation | Published | Paper variant | Cycles | Flash | RAM | Tuned cycles | Flash | RAM | Gain |',
  '| --- | --- | --: | --- | --: | --: | --: | --: | --: | --: | --: |',
];

const cellOf = (count?: number): string => (count === undefined ? '' : grouped(count));
const cellsOf = (cost?: Cost): string[] => [cost?.cycles, cost?.flashBytes, cost?.ramBytes].map(cellOf);
const roundedDown = (number: number): string => (Math.floor(10 * number) / 10).toFixed(1);

function gainOf({ cpu, speedUp }: Measured): string {
  if (speedUp === undefined) return '';
  if (cpu === 'avr') return `${roundedDown(speedUp)}×`;
  const percent = 100 - 100 / speedUp;
  return percent > MODEL_ERROR ? `${roundedDown(percent)}%` : 'in the error';
}

function lineOf(row: Measured): string {
  const { cpu, operation, variant, published, paperVariant, paper, tuned } = row;
  const id = variant === undefined ? operation : `${operation}/${variant}`;
  const name = paperVariant === undefined ? '' : `\`${paperVariant}\``;
  const cells = [CPU_NAMES[cpu], `\`${id}\``, cellOf(published), name, ...cellsOf(paper), ...cellsOf(tuned)];
  return `| ${[...cells, gainOf(row)].join(' | ')} |`;
}

/** `page` with these rows in place of its table's. */
export function withTable(page: string, rows: readonly Measured[]): string {
  return page.replace(/^\| CPU +\| Operation .*\n(\|.*\n)*/m, [...HEADING, ...rows.map(lineOf), ''].join('\n'));
}
