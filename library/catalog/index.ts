export { signingCost, type Attempt, type SigningCost } from './attempts.ts';
export { bookmarkAt, findBookmark, hashOf, type Bookmark } from './exploration/bookmark.ts';
export { CIRCUITS, findCircuit, type CircuitEntry } from './fpga/circuits.ts';
export { Debugger, type StackFrame } from './exploration/debugger.ts';
export { CATALOG, findEntry, list, type Entry, type Summary } from './entries.ts';
export { EXPORTED_ELF, exportKernel, type Exported, type ExportedCall } from './export/index.ts';
export { extremeInputs } from './extremes.ts';
export { FunctionCall, type Callable, type PassedBuffer } from './exploration/function-call.ts';
export type { Chart, ChartColumn, ChartSpan } from './exploration/flame-chart.ts';
export type { InputDescription } from './inputs.ts';
export {
  Kernel,
  type KernelOptions,
  type KernelRequest,
  type RunOptions,
  type RunResult,
  type Verdict,
} from './kernel.ts';
export type { MemoryArea } from './exploration/memory-map.ts';
export type { Data, Datum, Operation, Output, Outputs, Picture, Scheme, Variant } from './operation.ts';
export { run, runAndCompare, type ComparedRun, type Replacement } from './run.ts';
export {
  recordCircuit,
  runCircuit,
  type CircuitOptions,
  type CircuitRecording,
  type CircuitRun,
} from './fpga/run-circuit.ts';
export {
  Exploration,
  record,
  unpackRecording,
  type Explorable,
  type Glimpse,
  type PackedRecording,
  type Recording,
  type RunSummary,
} from './exploration/recording.ts';
export { SchemeExploration, type SchemeProgress } from './exploration/scheme-exploration.ts';
export type { SchemeFigures } from './scheme.ts';
export { loadSources, sourcePathsOf, VERILOG_PATHS, type Edits } from './sources.ts';
export { TOPICS, type Topic } from './topics.ts';
export { measureWorkload } from './fpga/workload.ts';
