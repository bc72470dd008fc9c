// Every table and derived constant that the kernels include, computed from its formula; and the WAMR host's tables.

import { armv7mBlackboardModmul } from './armv7m-blackboard-modmul.ts';
import { armv6mDilithium } from './armv6m-dilithium.ts';
import { armv7mDilithium } from './armv7m-dilithium.ts';
import { armv7mFnt } from './armv7m-fnt.ts';
import { armv7mNtt16 } from './armv7m-ntt16.ts';
import { armv7mKeccak } from './armv7m-keccak.ts';
import { armv7mNussbaumer } from './armv7m-nussbaumer.ts';
import { armv7mTunedDilithium } from './armv7m-tuned-dilithium.ts';
import { armv7mTunedFnt } from './armv7m-tuned-fnt.ts';
import { armv7mWide } from './armv7m-wide.ts';
import { avrDilithium } from './avr-dilithium.ts';
import { avrDilithiumTuned } from './avr-dilithium-tuned.ts';
import { avrKeccak } from './avr-keccak.ts';
import { avrKyberTuned } from './avr-kyber-tuned.ts';
import { avrNtt16 } from './avr-ntt16.ts';
import { avrToom } from './avr-toom.ts';
import { cKernels } from './c-kernels.ts';
import { fpga } from './fpga.ts';
import { wamrHost } from './wamr-host.ts';

/** Each family maps its files' paths, relative to the project, to their text. */
const FAMILIES: readonly (() => Record<string, string>)[] = [
  wamrHost,
  armv7mBlackboardModmul,
  armv6mDilithium,
  armv7mDilithium,
  armv7mFnt,
  armv7mNtt16,
  armv7mKeccak,
  armv7mNussbaumer,
  armv7mTunedDilithium,
  armv7mTunedFnt,
  armv7mWide,
  avrDilithium,
  avrDilithiumTuned,
  avrKeccak,
  avrKyberTuned,
  avrNtt16,
  avrToom,
  cKernels,
  fpga,
];

export function generatedFiles(): Map<string, string> {
  return new Map(FAMILIES.flatMap((family) => Object.entries(family())));
}
