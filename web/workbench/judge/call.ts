// What a user's own files offer, and what comes of calling one of their functions.

import { resultOf, type CallOptions, type FunctionCall, type FunctionChoice } from '../../../library/index.ts';
import type { RunRequest } from '../../runner/machines.ts';
import { callIn, projectOf } from './build.ts';
import type { Cost, Occasion } from './kernel.ts';
import { problemOf, type Problem } from './problems.ts';
import { CYCLE_LIMITS, type Call, type Work } from '../work/work.ts';

export interface Returned extends Cost {
  /** r0, or r25:r22, unsigned. */
  readonly result: number;
  /** The final contents, by argument. */
  readonly buffers: readonly { readonly argument: number; readonly bytes: Uint8Array }[];
}

export interface CallVerdict {
  readonly functions: readonly FunctionChoice[];
  readonly problems: readonly Problem[];
  /** The work's own call, or the nearest that there is to it. */
  readonly call?: Call;
  /** What the program uses and no file defines. */
  readonly undefinedSymbols?: readonly string[];
  readonly returned?: Returned;
  readonly fault?: Problem & Occasion;
}

/** A file that does not assemble just now keeps its call. One whose function has been renamed keeps the arguments. */
function nearestCall({ call, files }: Work, functions: readonly FunctionChoice[]): Call | undefined {
  const inFile = functions.filter(({ file }) => file === call?.file);
  if (call && files.some(({ name }) => name === call.file)) {
    return { ...call, ...(inFile.find(({ symbol }) => symbol === call.symbol) ?? inFile[0]) };
  }
  return functions[0] && { ...functions[0], args: [], maxCycles: CYCLE_LIMITS[1]! };
}

function finish(subject: FunctionCall, options: CallOptions): Pick<CallVerdict, 'returned' | 'fault'> {
  const { machine, flashBytes, board } = subject.program;
  subject.enter(options);
  machine.finish();
  const state = machine.state();
  const fault = subject.program.faultOf(state);
  if (fault) return { fault: { ...problemOf(fault), position: state.instructions } };
  const { cycles, stackBytes, registers } = state;
  const buffers = subject.buffers.map(({ argument, address, bytes }) => ({
    argument,
    bytes: machine.read(address, bytes),
  }));
  return { returned: { cycles, stackBytes, flashBytes, result: resultOf(registers, board.cpu), buffers } };
}

export async function judgeCall(work: Work, { machines: [choice], seed }: RunRequest): Promise<CallVerdict> {
  const project = projectOf(choice!, work);
  const { functions } = project;
  const problems = project.problems.map(({ file, error, missing }) => {
    const problem = problemOf(error);
    return { ...problem, missing, file: project.find(problem.file ?? file)?.name ?? file };
  });
  const call = nearestCall(work, functions);
  const offer = { functions, problems, call };
  if (!call || project.problems.some(({ file }) => file === call.file)) return offer;
  try {
    const subject = await callIn(project, call, seed);
    const undefinedSymbols = [...new Set(subject.program.symbols.traps.map(({ name }) => name))];
    return { ...offer, undefinedSymbols, ...finish(subject, { ...choice, maxCycles: call.maxCycles }) };
  } catch (error) {
    return { ...offer, problems: [problemOf(error), ...problems] };
  }
}
