// What GCC 12 for Arm and GCC 5 for AVR define before they read a file, as far as assembly has a use for it.

import { CPUS, type Board, type Cpu } from '../../../emulator/boards.ts';
import { featuresOf } from '../../../emulator/isa/features.ts';

type Macros = Readonly<Record<string, string | number>>;

const flags = (names: string): Macros => Object.fromEntries(names.split(' ').map((name) => [name, 1]));

const EVERYWHERE: Macros = {
  ...flags('__ASSEMBLER__ __ELF__ __STDC__ __STDC_HOSTED__'),
  __USER_LABEL_PREFIX__: '',
  __REGISTER_PREFIX__: '',
};

const ARM: Macros = {
  ...flags('__arm__ __thumb__ __ARMEL__ __THUMBEL__ __ARM_EABI__ __THUMB_INTERWORK__ __VFP_FP__'),
  __GNUC__: 12,
  __GNUC_MINOR__: 2,
  __ARM_ARCH_PROFILE: 77,
  __SIZEOF_POINTER__: 4,
  __BYTE_ORDER__: '__ORDER_LITTLE_ENDIAN__',
  __ORDER_LITTLE_ENDIAN__: 1234,
  __ORDER_BIG_ENDIAN__: 4321,
};

const ARMV7M: Macros = {
  ...flags('__thumb2__ __ARM_32BIT_STATE __ARM_ASM_SYNTAX_UNIFIED__ __ARM_ARCH_EXT_IDIV__ __ARM_FEATURE_IDIV'),
  ...flags('__ARM_FEATURE_CLZ __ARM_FEATURE_QBIT __ARM_FEATURE_SAT __ARM_FEATURE_UNALIGNED'),
  __ARM_ARCH: 7,
  __ARM_ARCH_ISA_THUMB: 2,
  __ARM_FEATURE_LDREX: 7,
};

/** The Cortex-M4's are those of `-mfloat-abi=hard -mfpu=fpv4-sp-d16`, with which pqm4 builds. */
const BY_CPU: Readonly<Record<Cpu, Macros>> = {
  'cortex-m0plus': { ...flags('__ARM_ARCH_6M__ __SOFTFP__ __ARM_PCS'), __ARM_ARCH: 6, __ARM_ARCH_ISA_THUMB: 1 },
  'cortex-m3': { ...ARMV7M, ...flags('__ARM_ARCH_7M__ __SOFTFP__ __ARM_PCS') },
  'cortex-m4': {
    ...ARMV7M,
    ...flags('__ARM_ARCH_7EM__ __ARM_FEATURE_DSP __ARM_FEATURE_SIMD32 __ARM_FEATURE_FMA __ARM_PCS_VFP'),
    __ARM_FP: 4,
  },
  avr: {
    ...flags('AVR __AVR __AVR__ __AVR_MEGA__ __AVR_ENHANCED__ __AVR_HAVE_16BIT_SP__ __AVR_HAVE_SPH__'),
    ...flags('__AVR_HAVE_JMP_CALL__ __AVR_HAVE_LPMX__ __AVR_HAVE_MOVW__ __AVR_HAVE_MUL__'),
    __GNUC__: 5,
    __GNUC_MINOR__: 4,
    __SIZEOF_POINTER__: 2,
    __AVR_SFR_OFFSET__: '0x20',
  },
};

function macrosOfAvrChip(board: Board): Macros {
  const features = featuresOf(board);
  const [hasRampz, hasEind] = [features.includes('rampz'), features.includes('eind')];
  return {
    [`__AVR_${board.title}__`]: 1,
    __AVR_DEVICE_NAME__: board.name,
    __AVR_ARCH__: hasEind ? 6 : hasRampz ? 51 : 5,
    ...(hasRampz && flags('__AVR_HAVE_RAMPZ__ __AVR_HAVE_ELPM__ __AVR_HAVE_ELPMX__')),
    ...flags(hasEind ? '__AVR_3_BYTE_PC__ __AVR_HAVE_EIJMP_EICALL__' : '__AVR_2_BYTE_PC__'),
  };
}

export function predefinedMacros(board: Board): Macros {
  const isArm = CPUS[board.cpu].instructionSet === 'thumb';
  return { ...EVERYWHERE, ...(isArm ? ARM : macrosOfAvrChip(board)), ...BY_CPU[board.cpu] };
}
