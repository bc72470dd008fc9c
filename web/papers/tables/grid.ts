// Arranges a table's figures in rows and columns.

import type { Figure } from '../../../library/index.ts';

export type Aspect = 'platform' | 'subject' | 'operation' | 'implementation';

/** A figure's row, as the parts of its name, and its column. */
export type Placement = (figure: Figure) => { readonly row: readonly string[]; readonly column: string };

export interface Grid {
  /** A single empty name if the table is a plain list. */
  readonly columns: readonly string[];
  readonly rows: readonly { readonly name: readonly string[]; readonly cells: readonly (Figure | undefined)[] }[];
}

const ASPECTS: readonly Aspect[] = ['platform', 'subject', 'operation', 'implementation'];
/** What goes across the page, from the best choice to the worst. */
const ACROSS: readonly Aspect[] = ['implementation', 'subject', 'operation'];
/** Each column is three numbers wide. */
const COLUMN_LIMITS = [3, 4];
const LEAST_FILLED = 0.6;

const SPELLINGS: readonly (readonly [RegExp, string | ((word: string) => string)])[] = [
  [/\b(barrett|montgomery|plantard|solinas|nussbaumer|toom|keccak|dilithium|kyber|saber|haswell)/g, capitalised],
  [/\b(ntt|fnt|crt|ram|avr|avx2|ntru)(?=s?\b)/g, (word) => word.toUpperCase()],
  [/\bintt\b/g, 'iNTT'],
  [/\b(light|fire)saber/g, (word) => capitalised(word).replace('saber', 'Saber')],
  [/cortex-m/g, 'Cortex-M'],
  [/armv7-m/g, 'Armv7-M'],
  [/(?<=\d{3})x(?=\d)/g, ' × '],
  [/(modmul )?q=/g, 'modulo '],
  [/this work/g, 'this paper'],
];

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

/** figures.csv keeps to lower case. */
export const inWords = (text: string): string =>
  SPELLINGS.reduce((words, [pattern, spelling]) => words.replace(pattern, spelling as string), text);

export const varyingIn = (figures: readonly Figure[]): Aspect[] =>
  ASPECTS.filter((aspect) => distinct(figures.map((figure) => figure[aspect])).length > 1);

/** Rows that begin alike are brought together. */
export function arranged(figures: readonly Figure[], place: Placement): Grid {
  const placed = figures.map((figure) => ({ figure, ...place(figure) }));
  const columns = distinct(placed.map(({ column }) => column));
  const rows = distinct(placed.map(({ row }) => row[0]))
    .flatMap((first) => distinct(placed.flatMap(({ row }) => (row[0] === first ? row.join() : []))))
    .map((name) => {
      const members = placed.filter(({ row }) => row.join() === name);
      const cells = columns.map((wanted) => members.find(({ column }) => column === wanted)?.figure);
      return { name: members[0]!.row.map(inWords), cells };
    });
  return { columns: columns.map(inWords), rows };
}

/** The first arrangement that is narrow enough and has few gaps, and else a plain list. */
export function gridOf(figures: readonly Figure[]): Grid {
  const varying = varyingIn(figures);
  const across = (aspect?: Aspect): Grid =>
    arranged(figures, (figure) => ({
      row: varying.flatMap((other) => (other === aspect ? [] : figure[other])),
      column: aspect ? figure[aspect] : '',
    }));
  const grids = ACROSS.filter((aspect) => varying.length > 1 && varying.includes(aspect))
    .map(across)
    .filter(({ rows, columns }) => figures.length >= LEAST_FILLED * rows.length * columns.length);
  return COLUMN_LIMITS.flatMap((limit) => grids.filter(({ columns }) => columns.length <= limit))[0] ?? across();
}
