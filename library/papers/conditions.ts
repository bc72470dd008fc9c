// The boards and memory layouts on which the papers measured. A count means nothing without them.

import type { Cpu } from '../../emulator/boards.ts';
import type { Data } from '../catalog/index.ts';

export interface Conditions {
  readonly cpu: Cpu;
  readonly board: string;
  /** The stack and the buffers lie at the top of RAM, which on the STM32F207 is its slower block. */
  readonly inSram2?: boolean;
  /** In place of 1, where the inputs must be like the paper's. */
  readonly seed?: number;
  /** In place of the seeded inputs. */
  readonly input?: Data;
}

/** The Cortex-M3 kernels of hks23 and hks24. */
export const HKS_M3: Conditions = { cpu: 'cortex-m3', board: 'stm32f207', inSram2: true };
/** The 16-bit Montgomery baselines of ACC+22. */
export const ACC_M3: Conditions = { cpu: 'cortex-m3', board: 'stm32f207' };
/** haz24's Cortex-M3 kernels, and the 32-bit Montgomery baselines of GKS21. */
export const SAM_M3: Conditions = { cpu: 'cortex-m3', board: 'sam3x8e' };
export const HAZ_M4: Conditions = { cpu: 'cortex-m4', board: 'stm32f407' };
export const HKS_AVR: Conditions = { cpu: 'avr', board: 'atmega1284p' };
