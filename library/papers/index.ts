export { BARRETT_BOUNDS, growthAfter, largestModulus } from './bounds.ts';
export { claimsIn, type Claim } from './claims.ts';
export { findFigure, loadFigures, PAPERS, type Figure, type FigureQuery } from './figures.ts';
export { measureFigures, type Measurer, type TableRow } from './measure.ts';
export { Measurements } from './measurements.ts';
export { Pool, type PoolWorker, type Urgency } from './pool.ts';
export { differenceOf, tables, type TablesOptions } from './tables.ts';
