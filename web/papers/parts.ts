// What the companions are made of.

export { Live, Measured, Note, Published, TryOut } from '../prose/index.ts';
export { Artifact } from './artifact.tsx';
export { BarrettBounds, Growth, LargestModuli } from './calculators/ranges.tsx';
export { MultiplicationCounts } from './calculators/counts.tsx';
export { Identity } from './calculators/identity.tsx';
export { Claims } from './tables/claims.tsx';
export { Compared } from './tables/compared.tsx';
export { Coverage } from './tables/coverage.tsx';
export { Table } from './tables/table.tsx';
