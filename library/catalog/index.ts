export { bookmarkAt, findBookmark, type Bookmark } from './bookmark.ts';
export { CATALOG, findEntry, list, type Entry, type Summary } from './entries.ts';
export type { InputDescription } from './inputs.ts';
export { Kernel, run, type KernelOptions, type RunOptions, type RunResult, type Verdict } from './kernel.ts';
export type { Data, Datum, Operation, Output, Outputs, Picture, Scheme, Variant } from './operation.ts';
export { Exploration, record, type Glimpse, type Recording } from './recording.ts';
export { signingCost, type Attempt, type SchemeFigures, type SigningCost } from './scheme.ts';
export { TOPICS, type Topic } from './topics.ts';
