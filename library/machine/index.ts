export { MOST_WATCHES } from '../../emulator/protocol.ts';
export { parseArgumentWords } from './program/argument-words.ts';
export {
  i8,
  i16,
  i32,
  i64,
  INTEGER_TYPES,
  integer,
  secret,
  symbol,
  u8,
  u16,
  u32,
  u64,
  untypedInteger,
  type CallArgument,
  type IntegerType,
  type PlainArgument,
  type TypedArray,
} from './program/arguments.ts';
export { boardsOf, compilerFor, findBoard, findCpu, FPGA, isFpga, placementFlags } from './boards.ts';
export {
  enterFunction,
  isArray,
  resultOf,
  resultRegisters,
  unmarked,
  type CallRequest,
  type CallResult,
  type FunctionCallOptions,
} from './program/call.ts';
export { CheckingMachine, loadCheckers } from './checking-machine.ts';
export { COST_EXPLANATIONS, type CostReason, type CostTerm } from './costs.ts';
export { compile, compileEngine, type Pace } from './engine.ts';
export type { ExecResult } from './program/exec.ts';
export { GuestFault, type FaultKind } from './faults.ts';
export {
  DEFAULT_MAX_CYCLES,
  isEnding,
  Machine,
  SLICE_INSTRUCTIONS,
  type Argument,
  type CallOptions,
  type Ending,
  type EnteredCall,
  type Logs,
  type ResetOptions,
  type Stop,
} from './machine.ts';
export { Program } from './program/program.ts';
export type { MachineState } from './status.ts';
