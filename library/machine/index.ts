export { boardsOf, findBoard, findCpu } from './boards.ts';
export { COST_EXPLANATIONS, type CostReason, type CostTerm } from './costs.ts';
export { compileEngine } from './engine.ts';
export { GuestFault, type FaultKind } from './faults.ts';
export {
  DEFAULT_MAX_CYCLES,
  Machine,
  type Argument,
  type CallOptions,
  type Logs,
  type MachineState,
  type Stop,
} from './machine.ts';
export { Program } from './program.ts';
