import { test } from 'vitest';
import { expectSameCall } from '../../scripts/oracles/same-timing.ts';
import { boardsOf } from '../machine/index.ts';
import { Kernel } from './kernel.ts';
import { KERNELS, SCHEME_SAMPLES } from './samples.testing.ts';

/** A kernel that calls others needs the default board's RAM, and its stages are entries too. */
const CASES = [...KERNELS, ...SCHEME_SAMPLES]
  .filter(({ cpu }) => cpu === 'cortex-m3' || cpu === 'cortex-m4')
  .flatMap(({ id, cpu, variant }) =>
    boardsOf(cpu)
      .slice(0, variant.links ? 1 : undefined)
      .map(({ name }) => ({ id, variant, board: name })),
  );

/** The last block of RAM is the slow one, where a board has both kinds. */
const slowBuffersOf = ({ ram, bus }) => Math.max(ram.address + ram.bytes / 2, ...(bus?.ramBlocks ?? []));

test.concurrent.for(CASES)('$id takes the cycles of cm_timing.py on the $board', async ({ id, variant, board }) => {
  const kernel = await Kernel.load(id, { board });
  kernel.enter(variant.links ? {} : { buffers: slowBuffersOf(kernel.board) });
  await expectSameCall(kernel.program);
});
