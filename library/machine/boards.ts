import { BOARDS, CPUS, type Board, type Cpu } from '../../emulator/boards.ts';
import { TwiddleError } from '../errors.ts';

export function findCpu(name: string): Cpu {
  const cpu = name.toLowerCase();
  if (Object.hasOwn(CPUS, cpu)) return cpu as Cpu;
  throw new TwiddleError('usage', `There is no CPU "${name}". The CPUs are ${Object.keys(CPUS).join(', ')}.`);
}

export function boardsOf(cpu: Cpu): Board[] {
  return BOARDS.filter((board) => board.cpu === cpu);
}

/** Without a name, the CPU's default board. */
export function findBoard(cpu: string, name?: string): Board {
  const boards = boardsOf(findCpu(cpu));
  const board = name === undefined ? boards[0] : boards.find((each) => each.name === name.toLowerCase());
  if (board) return board;
  const names = boards.map((each) => each.name).join(', ');
  throw new TwiddleError('usage', `There is no ${cpu} board "${name}". The boards are ${names}.`);
}

/** The start of a command that has GCC build for the board. */
export function compilerFor({ cpu, name }: Board): string {
  return cpu === 'avr' ? `avr-gcc -mmcu=${name}` : `arm-none-eabi-gcc -mcpu=${cpu} -mthumb`;
}
