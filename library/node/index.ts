// The public names in Node: all those of browsers, and loading by path.

export * from '../index.ts';
export { loadObject } from './files.ts';
