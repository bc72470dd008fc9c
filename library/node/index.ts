// The public names in Node: all those of browsers, and loading by path.

export * from '../index.ts';
export { exportTo, type ExportResult } from './export.ts';
export { load, loadObject, type PathLoadOptions } from './load.ts';
export { run, type PathRunOptions } from './run.ts';
