// Settles the board from what the user asks for and what the files say.

import { CPUS, type Board } from '../../emulator/boards.ts';
import { avrFamilyOf, readTarget, type Target } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { boardsOf, findBoard, findCpu } from '../machine/index.ts';
import { OtherCodeError, refuseFile, type BinaryFile } from './input-file.ts';

export interface ChipOptions {
  /** By default, what the board or the ELF files say. */
  readonly cpu?: string;
  /** By default, what the ELF files say, or else the CPU's first. */
  readonly board?: string;
  /** It is to run from reset, so an `mps2` board is the default if the file has that board's memory map. */
  readonly firmware?: boolean;
}

type FileTarget = Target & Pick<BinaryFile, 'name' | 'elf'>;

/** Each runs the code of those after it. */
const ARM_CORES = ['cortex-m4', 'cortex-m3', 'cortex-m0plus'];
/** `unstated` is what GNU's assembler writes when it is told no chip. From `otherCores` up, timing differs. */
const AVR_FAMILY = { unstated: 2, longReturns: 6, otherCores: 100 };

export function chooseBoard(files: readonly BinaryFile[], options: ChipOptions): Board {
  const targets = files.map(({ name, elf }) => ({ name, elf, ...readTarget(elf) }));
  const board = options.board === undefined ? defaultBoard(targets, options) : findBoard(options.cpu, options.board);
  for (const target of targets) checkRunsOn(target, board);
  return board;
}

function defaultBoard(targets: readonly FileTarget[], { cpu, firmware }: ChipOptions): Board {
  const boards = boardsOf(findCpu(cpu ?? statedCpu(targets)));
  const stated = boards.find(({ name }) => targets.some(({ board }) => board === name));
  const mps2 = firmware ? boards.find((board) => targets.some(({ elf }) => isLinkedForMps2(elf, board))) : undefined;
  return stated ?? mps2 ?? boards.find((board) => targets.every((target) => returnsAlike(target, board))) ?? boards[0]!;
}

/** No other Arm board has its flash at 0. */
function isLinkedForMps2({ segments }: BinaryFile['elf'], { peripherals, flash }: Board): boolean {
  const startsFlash = segments.some(({ loadAddress, bytes }) => loadAddress === flash.address && bytes.length > 0);
  return peripherals?.isMps2 === true && startsFlash;
}

function statedCpu(targets: readonly FileTarget[]): string {
  for (const target of targets) refuseArmState(target);
  const choose = `Name one with --cpu: ${Object.keys(CPUS).join(', ')}`;
  const stranger = targets.find(({ cpu }) => cpu !== undefined && !Object.hasOwn(CPUS, cpu));
  if (stranger) {
    throw new TwiddleError(
      'usage',
      `${stranger.name} was built for ${stranger.cpu}, which is not emulated. Another core's cycles would differ. ${choose}.`,
    );
  }
  const cpu = ['avr', ...ARM_CORES].find((each) => targets.some((target) => target.cpu === each));
  if (cpu) return cpu;
  throw new TwiddleError(
    'usage',
    `${targets[0]?.name ?? 'A source file'} does not say which CPU it is for. ${choose}.`,
  );
}

/** A return address has three bytes on the largest AVRs, which moves the arguments on the stack and slows each call. */
function returnsAlike({ avrFamily }: Target, board: Board): boolean {
  if (!avrFamily || avrFamily === AVR_FAMILY.unstated) return true;
  return (avrFamily === AVR_FAMILY.longReturns) === (avrFamilyOf(board) === AVR_FAMILY.longReturns);
}

function refuseArmState({ name, isArmState }: FileTarget): void {
  if (isArmState)
    refuseFile(name, 'holds Arm-state code, and a Cortex-M runs only Thumb. Build it with -mthumb and -mcpu');
}

/** One Cortex-M may be given another's code: its cycles are still its own, and an instruction that it lacks faults. */
function checkRunsOn(target: FileTarget, board: Board): void {
  const { name, elf, cpu, avrFamily = 0 } = target;
  const { instructionSet, title } = CPUS[board.cpu];
  if (elf.instructionSet !== instructionSet) {
    const built = elf.instructionSet === 'avr' ? 'AVR code' : 'Arm code';
    const advice = cpu !== undefined && Object.hasOwn(CPUS, cpu) ? `Use --cpu ${cpu}` : 'Name its own CPU with --cpu';
    const message = `${name} holds ${built}, which is the wrong architecture for the ${title}. ${advice}.`;
    throw new OtherCodeError(built, 'file', message, { file: name });
  }
  refuseArmState(target);
  const chipFlag = `-mmcu=${board.name}`;
  if (avrFamily >= AVR_FAMILY.otherCores) {
    refuseFile(
      name,
      `was built for an XMEGA or tinyAVR core, whose cycles differ from a megaAVR's. Build it with ${chipFlag}`,
    );
  }
  if (returnsAlike(target, board)) return;
  const other = boardsOf('avr').find((each) => returnsAlike(target, each))!;
  refuseFile(
    name,
    `was built for avr${avrFamily}, whose return addresses differ in size from the ${board.title}'s. Use --board ${other.name}, or build it with ${chipFlag}`,
  );
}
