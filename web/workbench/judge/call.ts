// What a user's own files offer, and what comes of calling one of their functions.

import {
  argumentWordsFor,
  CPUS,
  resultOf,
  type CallOptions,
  type Cpu,
  type FileProblem,
  type FunctionCall,
  type FunctionChoice,
  type Project,
} from '../../../library/index.ts';
import type { RunRequest } from '../../runner/machines.ts';
import { callIn, projectOf } from './build.ts';
import type { Cost, Occasion } from './kernel.ts';
import { problemOf, type Problem } from './problems.ts';
import { DEFAULT_CYCLE_LIMIT, type Call, type Work } from '../work/work.ts';

export interface Returned extends Cost {
  /** r0, or r25:r22, unsigned. */
  readonly result: number;
  /** The final contents, by argument. */
  readonly buffers: readonly { readonly argument: number; readonly bytes: Uint8Array }[];
}

export interface CallVerdict {
  readonly functions: readonly FunctionChoice[];
  readonly problems: readonly Problem[];
  /** Files that may be sound, but are not code for this CPU. If nothing else can be called, they are `problems`. */
  readonly leftOut: readonly Pick<FileProblem, 'file' | 'holds'>[];
  /** The work's own call, or the nearest that there is to it. */
  readonly call?: Call;
  /** What the function's contract asks for. */
  readonly contractArgs: readonly string[];
  /** What the program uses and no file defines. */
  readonly undefinedSymbols?: readonly string[];
  /** What the called file's `.cpu` names, if that is another of ours. The assembler takes no notice of it. */
  readonly intendedCpu?: Cpu;
  readonly returned?: Returned;
  readonly fault?: Problem & Occasion & { readonly isOutOfCycles: boolean };
}

/**
 * A file that does not assemble just now keeps its call, and one whose function has been renamed keeps the arguments.
 * One that is for another CPU hands the call to a function of the same name.
 */
function nearestCall({ call, files }: Work, { functions, problems }: Project): Call | undefined {
  const isForOtherCpu = problems.some(({ file, holds }) => holds && file === call?.file);
  const namesake = (choices: FunctionChoice[]): FunctionChoice | undefined =>
    choices.find(({ symbol }) => symbol === call?.symbol);
  if (call && files.some(({ name }) => name === call.file)) {
    const inFile = functions.filter(({ file }) => file === call.file);
    const choice = isForOtherCpu ? namesake(functions) : (namesake(inFile) ?? inFile[0]);
    if (choice || !isForOtherCpu || functions.length === 0) return { ...call, ...choice };
  }
  return functions[0] && { ...functions[0], args: [], maxCycles: DEFAULT_CYCLE_LIMIT };
}

function finish(subject: FunctionCall, options: CallOptions): Pick<CallVerdict, 'returned' | 'fault'> {
  const { machine, flashBytes, board } = subject.program;
  subject.enter(options);
  machine.finish();
  const state = machine.state();
  const fault = subject.program.faultOf(state);
  if (fault)
    return {
      fault: { ...problemOf(fault), position: state.instructions, isOutOfCycles: fault.kind === 'cycle-limit' },
    };
  const { cycles, stackBytes, registers } = state;
  const buffers = subject.buffers.map(({ argument, address, bytes }) => ({
    argument,
    bytes: machine.read(address, bytes),
  }));
  return { returned: { cycles, stackBytes, flashBytes, result: resultOf(registers, board.cpu), buffers } };
}

function offerOf(project: Project, work: Work): CallVerdict {
  const { functions } = project;
  const isLeftOut = ({ holds }: FileProblem): boolean => holds !== undefined && functions.length > 0;
  const problems = project.problems
    .filter((each) => !isLeftOut(each))
    .map(({ file, error, missing }) => {
      const problem = problemOf(error);
      return { ...problem, missing, file: project.find(problem.file ?? file)?.name ?? file };
    });
  const leftOut = project.problems.filter(isLeftOut).map(({ file, holds }) => ({ file, holds }));
  return { functions, problems, leftOut, call: nearestCall(work, project), contractArgs: [] };
}

function otherCpuNamedIn(source: string, cpu: string): Cpu | undefined {
  const named = Array.from(source.matchAll(/^[ \t]*\.cpu[ \t]+([\w-]+)/gim), (match) => match[1]!.toLowerCase());
  return named.includes(cpu) ? undefined : named.find((name): name is Cpu => Object.hasOwn(CPUS, name));
}

/** The verdict grows step by step, so that a step which fails leaves what is known by then. */
export async function judgeCall(work: Work, { machines: [choice], seed }: RunRequest): Promise<CallVerdict> {
  let verdict: CallVerdict = { functions: [], problems: [], leftOut: [], call: work.call, contractArgs: [] };
  try {
    const project = projectOf(choice!, work);
    const { call } = (verdict = offerOf(project, work));
    if (!call || project.problems.some(({ file }) => file === call.file)) return verdict;
    const program = await project.load(call.file);
    verdict = { ...verdict, contractArgs: argumentWordsFor(program, call.symbol) };
    const undefinedSymbols = [...new Set(program.symbols.traps.map(({ name }) => name))];
    const subject = callIn(project, program, call, seed);
    const file = project.find(call.file)!;
    const intendedCpu = 'text' in file ? otherCpuNamedIn(file.text, choice!.cpu) : undefined;
    return { ...verdict, undefinedSymbols, intendedCpu, ...finish(subject, { ...choice, maxCycles: call.maxCycles }) };
  } catch (error) {
    return { ...verdict, problems: [problemOf(error), ...verdict.problems] };
  }
}
