import { BOARDS, CPUS, type Board, type Cpu } from '../boards.ts';

/** Groups of instructions that a chip may have or lack, each with the name that messages use. */
export const FEATURES = {
  armv6m: 'Armv6-M',
  armv7m: 'Armv7-M',
  dsp: 'the DSP extension',
  fpu: 'a floating-point unit',
  avr: 'the megaAVR instruction set',
  rampz: 'more than 64 KiB of flash',
  eind: 'more than 128 KiB of flash',
} as const;

export type Feature = keyof typeof FEATURES;

const FEATURES_BY_CPU: Readonly<Record<Cpu, readonly Feature[]>> = {
  'cortex-m3': ['armv6m', 'armv7m'],
  'cortex-m4': ['armv6m', 'armv7m', 'dsp', 'fpu'],
  'cortex-m0plus': ['armv6m'],
  avr: ['avr'],
};

export function featuresOf(board: Board): Feature[] {
  const features = [...FEATURES_BY_CPU[board.cpu]];
  if (board.cpu === 'avr' && board.flash.bytes > 0x10000) features.push('rampz');
  if (board.cpu === 'avr' && board.flash.bytes > 0x20000) features.push('eind');
  return features;
}

export function firstBoardWith(feature: Feature): Board {
  return BOARDS.find((board) => featuresOf(board).includes(feature))!;
}

/** What decides which instructions a board has: on Arm its core, and on AVR the chip. */
export function chipTitle({ cpu, title }: Board): string {
  return cpu === 'avr' ? title : CPUS[cpu].title;
}

/** For a message about an instruction that a chip lacks. */
export function describeNeed(feature: Feature): string {
  return `it needs ${FEATURES[feature]}, which the ${chipTitle(firstBoardWith(feature))} has`;
}
