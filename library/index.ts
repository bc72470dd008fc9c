// The public names, for Node and for browsers. docs/library.md shows their use.

export { BOARDS, CPUS, type AddressRange, type Board, type Cpu, type InstructionSet } from '../emulator/boards.ts';
export { assemble, disassemble, helpFor, registerNames, type SourceFrame, type ValueType } from './assembler/index.ts';
export * from './catalog/index.ts';
export * from './checks/index.ts';
export * from './course/index.ts';
export { link, readObject, type ObjectFile } from './elf/index.ts';
export { TwiddleError, type ErrorLocation } from './errors.ts';
export * from './hardware/index.ts';
export { grouped } from './grouped.ts';
export { hex } from './hex.ts';
export {
  load,
  nearestName,
  parseDefinitions,
  Project,
  type FileProblem,
  type FunctionChoice,
  type InputFile,
  type LoadOptions,
  type NamedFile,
} from './loader/index.ts';
export * from './machine/index.ts';
export * from './papers/index.ts';
export * as reference from './reference/index.ts';
export { atOnce, type Slices } from './slices.ts';
export * from './trace/index.ts';
