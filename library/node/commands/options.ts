// The options that several commands take, and the readers of their values.

import { InvalidArgumentError, type Command } from 'commander';
import { CPUS, type AddressRange } from '../../../emulator/boards.ts';
import { parseDefinitions } from '../../loader/definitions.ts';

export const DEFAULT_PROFILE_FILE = 'profile.speedscope.json';
export const CPU_HELP: string = Object.keys(CPUS).join(', ');

export function wholeNumber(text: string): number {
  if (/^(\d+|0x[\da-f]+)$/i.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, in decimal or with 0x.');
}

export function portNumber(text: string): number {
  if (wholeNumber(text) <= 0xffff) return wholeNumber(text);
  throw new InvalidArgumentError('A port is at most 65535.');
}

function addressRange(text: string): AddressRange {
  const parts = text.split(':');
  if (parts.length !== 2) throw new InvalidArgumentError('It must be ADDRESS:BYTES, such as 0x10000000:65536.');
  return { address: wholeNumber(parts[0]!), bytes: wholeNumber(parts[1]!) };
}

export function numberRange(text: string): [number, number] {
  const ends = text.split('..');
  if (ends.length !== 2) throw new InvalidArgumentError('It must be LOW..HIGH, such as -2..2.');
  const signed = (end: string): number => (end.startsWith('-') ? 0 - wholeNumber(end.slice(1)) : wholeNumber(end));
  return [signed(ends[0]!), signed(ends[1]!)];
}

export const repeatable = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function macroDefinitions(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  return { ...earlier, ...parseDefinitions([text]) };
}

export const withBoard = (command: Command, defaultCpu = "the board's"): Command =>
  command
    .option('--cpu <cpu>', `${CPU_HELP} (default: ${defaultCpu})`)
    .option('--board <name>', "a board with that CPU (default: the CPU's first)");

export const withChip = (command: Command, defaultCpu?: string): Command =>
  withBoard(command, defaultCpu)
    .option('-I, --include <folder>', 'where else to look for included files', repeatable)
    .option('-D, --define <name[=value]>', 'a macro for the preprocessor of .S files', macroDefinitions);

export const withLimits = (command: Command): Command =>
  command
    .option('--max-cycles <n>', 'fault if the run takes longer', wholeNumber)
    .option('--ram <address:bytes>', "RAM beside the board's own", addressRange);

export const withLayout = (command: Command): Command =>
  withLimits(command)
    .option('--buffers <address>', 'where buffers are laid out from', wholeNumber)
    .option('--stack <address>', 'the first address above the stack', wholeNumber);

export interface ProfileFlags {
  readonly profile?: boolean;
  readonly profileFile?: string;
}

export const withProfile = (command: Command): Command =>
  command
    .option('--profile', 'say where the cycles go, and write a file for speedscope')
    .option('--profile-file <file>', `profile, and write that file here (default: ${DEFAULT_PROFILE_FILE})`);
