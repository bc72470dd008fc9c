// A relocatable object in memory: what the assembler produces, and what the linker takes.

import type { InstructionSet } from '../../emulator/boards.ts';

export interface ObjectFile {
  /** The file that it came from, for messages. */
  readonly path: string;
  readonly instructionSet: InstructionSet;
  readonly sections: readonly Section[];
  readonly symbols: readonly ObjectSymbol[];
}

export interface Section {
  readonly name: string;
  /** `zeroed` is RAM with no contents in the file, and `info` is never loaded on the chip. */
  readonly kind: 'code' | 'constants' | 'data' | 'zeroed' | 'info';
  readonly alignment: number;
  readonly size: number;
  /** Empty for a `zeroed` section. */
  readonly bytes: Uint8Array;
  readonly relocations: readonly Relocation[];
}

export interface ObjectSymbol {
  /** Empty for the symbol that stands for the start of a section. */
  readonly name: string;
  readonly binding: 'local' | 'global' | 'weak';
  readonly type: 'function' | 'object' | 'none';
  /** An index into `sections`, or why there is none. */
  readonly section: number | 'absolute' | 'undefined';
  /** As in ELF: an offset into the section, with bit 0 set for a Thumb function. */
  readonly value: number;
  readonly size: number;
}

export interface Relocation {
  readonly offset: number;
  /** Its name in the platform's ABI, such as `R_ARM_THM_CALL` or `R_AVR_LO8_LDI`. */
  readonly type: string;
  /** An index into `symbols`. */
  readonly symbol: number;
  /** Always explicit, also on Arm, whose files keep it in the patched bytes. A Thumb branch to a label has -4. */
  readonly addend: number;
}
