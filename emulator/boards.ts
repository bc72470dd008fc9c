// The chips that the emulator models. The library reads this table, and the build turns it into C++.

export type InstructionSet = 'thumb' | 'avr';

export const CPUS = {
  'cortex-m3': { title: 'Cortex-M3', instructionSet: 'thumb', registerBits: 32 },
  'cortex-m4': { title: 'Cortex-M4', instructionSet: 'thumb', registerBits: 32 },
  'cortex-m0plus': { title: 'Cortex-M0+', instructionSet: 'thumb', registerBits: 32 },
  avr: { title: 'AVR', instructionSet: 'avr', registerBits: 8 },
} as const satisfies Record<string, { title: string; instructionSet: InstructionSet; registerBits: number }>;

export type Cpu = keyof typeof CPUS;

/** How the timing of a Cortex-M core differs from the Cortex-M3's. The rule names are those of docs/timing.md. */
export interface CoreTiming {
  /** A1 to A3: every multiplication takes one cycle. */
  readonly fastMultiplier?: boolean;
  /** L2a, L4: writing a base back delays no access. */
  readonly fastWriteback?: boolean;
  /** Nothing overlaps, so no instruction's cost depends on its neighbours or on the board. */
  readonly twoStage?: boolean;
}

export const CORE_TIMINGS: Readonly<Partial<Record<Cpu, CoreTiming>>> = {
  'cortex-m4': { fastMultiplier: true, fastWriteback: true },
  'cortex-m0plus': { fastMultiplier: true, twoStage: true },
};

export interface AddressRange {
  readonly address: number;
  readonly bytes: number;
}

/** How the memory system of a Cortex-M board delays the core. The rule names are those of docs/timing.md. */
export interface BusTiming {
  /** S1: where each single-ported block of RAM starts. */
  readonly ramBlocks?: readonly number[];
  /** S2: RAM that the core must win back after every pause. */
  readonly slowRam?: AddressRange;
  /** S3: reading data from flash takes an instruction fetch's slot. */
  readonly sharedFlash?: boolean;
  /** S4: a read from flash waits if it closely follows another. */
  readonly flashTurns?: boolean;
  /** L7: changing bus between two accesses costs a cycle. */
  readonly busSwitch?: boolean;
}

/** What firmware can see of a board. docs/firmware.md lists the registers. */
export interface Peripherals {
  /** Cycles for each tick of SysTick's reference clock. By default 8, as on the STM32 and the SAM3X. */
  readonly sysTickDivider?: number;
  /** It has the CMSDK's UART and GPIO, and RAM in the place of flash. */
  readonly isMps2?: boolean;
  readonly usarts?: number;
  readonly timer1OverflowVector?: number;
}

export interface Board {
  readonly name: string;
  readonly title: string;
  readonly cpu: Cpu;
  /** A clock rate at which the flash needs no wait states. */
  readonly clockHertz: number;
  readonly flash: AddressRange;
  /** As the program's pointers see it. In an AVR ELF file, add `AVR_DATA_SPACE`. */
  readonly ram: AddressRange;
  /** Where a call's buffers start by default. Otherwise they follow the static data. */
  readonly buffers?: number;
  /** The default first address above the stack. Otherwise it is the end of RAM. */
  readonly stack?: number;
  readonly bus?: BusTiming;
  readonly peripherals?: Peripherals;
}

/** GNU's tools keep the AVR's two address spaces apart by linking data at this offset. */
export const AVR_DATA_SPACE = 0x800000;

const KIB = 1024;

const STM32_MEMORY = {
  flash: { address: 0x08000000, bytes: 1024 * KIB },
  ram: { address: 0x20000000, bytes: 128 * KIB },
  buffers: 0x20010000,
  stack: 0x2001c000,
  bus: {
    ramBlocks: [0x20000000, 0x20010000, 0x2001c000],
    slowRam: { address: 0x2001c000, bytes: 16 * KIB },
    busSwitch: true,
  },
} as const;

const MPS2 = {
  flash: { address: 0, bytes: 4096 * KIB },
  ram: { address: 0x20000000, bytes: 4096 * KIB },
  bus: { busSwitch: true },
  peripherals: { isMps2: true, sysTickDivider: 25 },
} as const;

/** The first board of each CPU is its default. */
export const BOARDS = [
  {
    name: 'stm32f207',
    title: 'STM32F207',
    cpu: 'cortex-m3',
    clockHertz: 30e6,
    ...STM32_MEMORY,
  },
  {
    name: 'sam3x8e',
    title: 'SAM3X8E',
    cpu: 'cortex-m3',
    clockHertz: 16e6,
    flash: { address: 0x00080000, bytes: 512 * KIB },
    ram: { address: 0x20070000, bytes: 96 * KIB },
    bus: {
      ramBlocks: [0x20000000],
      slowRam: { address: 0x20000000, bytes: 1024 * KIB },
      sharedFlash: true,
      flashTurns: true,
    },
  },
  {
    name: 'stm32f100',
    title: 'STM32F100',
    cpu: 'cortex-m3',
    clockHertz: 24e6,
    flash: { address: 0x08000000, bytes: 512 * KIB },
    ram: { address: 0x20000000, bytes: 32 * KIB },
    bus: { ramBlocks: [0x20000000], sharedFlash: true, busSwitch: true },
  },
  {
    name: 'mps2-an385',
    title: 'MPS2 AN385',
    cpu: 'cortex-m3',
    clockHertz: 25e6,
    ...MPS2,
  },
  { name: 'stm32f407', title: 'STM32F407', cpu: 'cortex-m4', clockHertz: 24e6, ...STM32_MEMORY },
  { name: 'mps2-an386', title: 'MPS2 AN386', cpu: 'cortex-m4', clockHertz: 25e6, ...MPS2 },
  {
    name: 'rp2040',
    title: 'RP2040',
    cpu: 'cortex-m0plus',
    clockHertz: 125e6,
    flash: { address: 0x10000000, bytes: 2048 * KIB },
    ram: { address: 0x20000000, bytes: 264 * KIB },
    peripherals: { sysTickDivider: 125 },
  },
  {
    name: 'atmega1284p',
    title: 'ATmega1284P',
    cpu: 'avr',
    clockHertz: 20e6,
    flash: { address: 0, bytes: 128 * KIB },
    ram: { address: 0x100, bytes: 16 * KIB },
    peripherals: { usarts: 2, timer1OverflowVector: 15 },
  },
  {
    name: 'atmega328p',
    title: 'ATmega328P',
    cpu: 'avr',
    clockHertz: 20e6,
    flash: { address: 0, bytes: 32 * KIB },
    ram: { address: 0x100, bytes: 2 * KIB },
    peripherals: { usarts: 1, timer1OverflowVector: 13 },
  },
  {
    name: 'atmega2560',
    title: 'ATmega2560',
    cpu: 'avr',
    clockHertz: 16e6,
    flash: { address: 0, bytes: 256 * KIB },
    ram: { address: 0x200, bytes: 8 * KIB },
    peripherals: { usarts: 4, timer1OverflowVector: 20 },
  },
] as const satisfies readonly Board[];

export type BoardName = (typeof BOARDS)[number]['name'];
