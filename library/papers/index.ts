export { loadFigures, PAPERS, type Figure } from './figures.ts';
export { tables, type TableRow, type TablesOptions } from './tables.ts';
