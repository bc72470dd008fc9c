// The speed-ups that the abstracts of hks23 and hks24 claim. Each is the ratio of two figures of one table.

import { findFigure, type Figure, type FigureQuery } from './figures.ts';

export interface Claim<Row extends Figure = Figure> {
  /** What is compared with what. */
  readonly title: string;
  readonly own: Row;
  readonly baseline: Row;
}

type Columns = Omit<FigureQuery, 'paper' | 'table'>;

/** The baseline differs from the paper's own figure in `changes`. */
type Wanted = readonly [table: string, title: string, own: Columns, changes: Columns];

const ours = (operation: string, subject?: string): Columns => ({ operation, subject, implementation: 'this work' });
const by = (implementation: string): Columns => ({ implementation });

const LEVELS = ['Dilithium2', 'Dilithium3', 'Dilithium5'];
const SABERS = ['LightSaber', 'Saber', 'FireSaber'];
const AVR_TRANSFORMS = Object.entries({ ntt: 'NTT', intt: 'inverse NTT' });

const CLAIMS: Readonly<Record<string, readonly Wanted[]>> = {
  hks23: [
    ['7', 'Barrett over Montgomery, constant-time NTT', ours('ntt constant-time'), by('GKS21')],
    ['7', 'Barrett over Montgomery, variable-time NTT', ours('ntt variable-time'), by('GKS21')],
    ...Object.entries({ C: 'C', asm: 'assembly' }).flatMap(([code, language]) =>
      AVR_TRANSFORMS.map(([operation, name]): Wanted => [
        '8',
        `Barrett in ${language} over Montgomery in C, ${name} on the AVR`,
        { operation, implementation: `barrett ${code}` },
        by('montgomery'),
      ]),
    ),
  ],
  hks24: [
    [
      '7',
      'Barrett over Montgomery, one multiplication',
      { operation: 'barrett approximate' },
      { operation: 'montgomery constant' },
    ],
    ['9', 'Barrett over Montgomery, NTT', ours('ntt constant-time'), by('GKS21')],
    ['9', 'Barrett over Montgomery, inverse NTT', ours('intt constant-time'), by('GKS21')],
    ...LEVELS.map((level): Wanted => [
      '13',
      `Barrett over Montgomery, ${level}’s matrix × vector`,
      ours('constant-time', level.toLowerCase()),
      by('GKS21'),
    ]),
    ['14', 'Nussbaumer over NTTs, Dilithium2’s ct₀', ours('ct0', 'dilithium2'), by('HAZ')],
    ...SABERS.map((saber): Wanted => [
      '19',
      `Nussbaumer over NTTs, ${saber}’s matrix × vector`,
      ours('matrix-vector', saber.toLowerCase()),
      by('ACC'),
    ]),
    ...LEVELS.map((level): Wanted => [
      '26',
      `Barrett over Montgomery, ${level}’s matrix × vector, AVR`,
      { subject: level.toLowerCase(), implementation: 'barrett' },
      by('montgomery'),
    ]),
  ],
};

/** The claims whose two figures are both among `rows`. */
export function claimsIn<Row extends Figure>(rows: readonly Row[]): Claim<Row>[] {
  return Object.entries(CLAIMS).flatMap(([paper, claims]) =>
    claims.flatMap(([table, title, columns, changes]) => {
      const own = findFigure(rows, { paper, table, ...columns });
      const baseline = findFigure(rows, { paper, table, ...columns, ...changes });
      return typeof own === 'string' || typeof baseline === 'string' ? [] : { title, own, baseline };
    }),
  );
}
