import { BOARDS, CPUS, type Board, type Cpu } from '../../emulator/boards.ts';
import { TwiddleError } from '../errors.ts';
import { hex } from '../hex.ts';
import { checkText } from '../misuse.ts';

const CPU_NAMES = Object.keys(CPUS).join(', ');

/** What stands in the place of a CPU's name for the catalog's hardware. */
export const FPGA = 'fpga';

export const isFpga = (name: unknown): boolean => typeof name === 'string' && name.toLowerCase() === FPGA;

export function findCpu(name: string): Cpu {
  const cpu = checkText('The CPU', name).toLowerCase();
  if (Object.hasOwn(CPUS, cpu)) return cpu as Cpu;
  if (cpu === FPGA) {
    const choices = `Only list and run take it. For this, choose one of ${CPU_NAMES}`;
    throw new TwiddleError('usage', `This does not apply to ${FPGA}, a circuit that runs no instructions. ${choices}.`);
  }
  throw new TwiddleError('usage', `There is no CPU "${name}". The CPUs are ${CPU_NAMES}.`);
}

export function boardsOf(cpu: Cpu): Board[] {
  return BOARDS.filter((board) => board.cpu === cpu);
}

/** Either will do: a board implies its CPU, and a CPU has a default board. */
export function findBoard(cpu?: string, name?: string): Board {
  if (cpu === undefined && name === undefined)
    throw new TwiddleError('usage', `No CPU is given. Name one with --cpu: ${CPU_NAMES}.`);
  const boards: readonly Board[] = cpu === undefined ? BOARDS : boardsOf(findCpu(cpu));
  const board =
    name === undefined ? boards[0] : BOARDS.find((each) => each.name === checkText('The board', name).toLowerCase());
  if (board && boards.includes(board)) return board;
  const problem = board ? `The board ${board.name} is for ${board.cpu}` : `There is no board "${name}"`;
  const names = boards.map((each) => each.name).join(', ');
  throw new TwiddleError('usage', `${problem}. ${cpu === undefined ? 'The' : `The ${cpu}`} boards are ${names}.`);
}

/** The start of a command that has GCC build for the board. */
export function compilerFor({ cpu, name }: Board): string {
  return cpu === 'avr' ? `avr-gcc -mmcu=${name}` : `arm-none-eabi-gcc -mcpu=${cpu} -mthumb`;
}

/** What has GCC link for the board's memories without a script. avr-gcc knows its chips. */
export function placementFlags({ cpu, flash, ram }: Board): string[] {
  return cpu === 'avr' ? [] : [`-Wl,-Ttext=${hex(flash.address)},-Tdata=${hex(ram.address)}`];
}
