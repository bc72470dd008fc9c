import { describe, expect, test } from 'vitest';
import { Kernel } from '../catalog/index.ts';
import { Dice } from '../machine/dice.testing.ts';
import { secret } from '../machine/index.ts';
import { SecretTracker } from './index.ts';
import { requestFor } from './sources.testing.ts';

const each = (mnemonics, operands) => mnemonics.split(' ').map((mnemonic) => `${mnemonic} ${operands}`);

const THUMB = [
  ...each('adds adcs subs sbcs rsbs ands orrs eors bics orns lsls lsrs asrs rors mul udiv sdiv', 'r0, r1, r2'),
  ...each('adds adcs subs sbcs eors bics', 'r0, r1, r1'),
  ...each('sadd16 usub8 qadd16 shsub16 uqsub8 qadd qdsub smulbt smulwb smuad smmulr usad8 sxtab uxtab16', 'r0, r1, r2'),
  ...each('mla mls smlabb smlad smmla smull umull smlal umlal umaal smlald', 'r0, r1, r2, r3'),
  ...each('clz rbit rev revsh sxth uxtb mvns rrxs', 'r0, r1'),
  ...each('ssat usat ssat16', 'r0, #9, r1'),
  ...each('sbfx ubfx bfi', 'r0, r1, #5, #13'),
  'ands r0, r1, r2, asr #7',
  'ssub16 r0, r1, r2 / sel r0, r1, r2',
  ...['eq', 'hi', 'ge', 'le'].map((condition) => `it ${condition} / adds${condition} r0, r1, r2`),
];

const AVR = [
  ...each('add adc sub sbc and or eor cp cpc mul muls mulsu fmul fmuls fmulsu', 'r18, r19'),
  ...each('add adc sub sbc eor and', 'r18, r18'),
  ...each('neg com inc dec asr lsr ror swap', 'r18'),
  ...each('subi sbci andi ori', 'r18, 0x5a'),
  'bst r19, 2 / bld r18, 5',
  'movw r24, r18 / adiw r24, 63 / movw r18, r24',
  'movw r24, r18 / sbiw r24, 1 / movw r18, r24',
];

/** Each makes four operands of its first buffer where the second is set, else of the third, and stores all that follows. */
const PROGRAMS = {
  'cortex-m4': {
    operations: THUMB,
    source: `push {r4-r7} / mov r4, r0 / mov r5, r1 / mov r6, r2 / mov r7, r3
      .macro operands / .irp n, 0, 1, 2, 3
      ldr r\\n, [r4, #4*\\n] / ldr r12, [r5, #4*\\n] / and r\\n, r12 / ldr r12, [r6, #4*\\n] / orr r\\n, r12
      .endr / msr apsr_nzcvqg, r3 / .endm
      ${THUMB.map((text) => `operands / ${text} / mrs r2, apsr / stm r7!, {r0-r2}`).join('\n')}
      pop {r4-r7} / bx lr`,
    resultBytes: 12,
  },
  avr: {
    operations: AVR,
    source: `push r28 / push r29 / movw r30, r24 / movw r28, r22 / movw r26, r20
      .irp n, 0, 1, 2 / push r1\\n / ldd r1\\n, Z+\\n / ldd r0, Y+\\n / and r1\\n, r0 / ld r0, X+ / or r1\\n, r0 / .endr
      movw r26, r18
      .macro operands / movw r18, r10 / mov r20, r12 / andi r20, 0x7f / out 0x3f, r20 / .endm
      .macro results / in r20, 0x3f / .irp n, 0, 1, 18, 19, 20 / st X+, r\\n / .endr / .endm
      ${AVR.map((text) => `operands / ${text} / results`).join('\n')}
      pop r12 / pop r11 / pop r10 / pop r29 / pop r28 / ret`,
    resultBytes: 5,
  },
};

test.each(Object.keys(PROGRAMS))('on %s, no bit that a secret can change is taken for public', async (cpu) => {
  const { operations, source, resultBytes } = PROGRAMS[cpu];
  const { program } = await requestFor(cpu, source);
  const dice = new Dice(1);
  const words = (word) => Uint32Array.from({ length: 4 }, word);
  const sparse = () =>
    [0, dice.word() & dice.word() & dice.word(), 1 << dice.below(32), dice.word(), ~0][dice.below(5)];
  let publicBytes = 0;
  for (let trial = 0; trial < 60; trial++) {
    const masks = words(sparse);
    const known = words((_, index) => (dice.oneIn(2) ? sparse() : ~sparse()) & ~masks[index]);
    const call = (hidden) =>
      program.call('f', [secret(hidden), masks, known, new Uint8Array(resultBytes * operations.length)]);
    const run = call(words(() => 0));
    const address = program.machine.entered.buffers[3];
    const marked = (await SecretTracker.of(run)).memoryAt(Infinity, address, run.buffers[3].length);
    publicBytes += marked.filter((mask) => mask !== 0xff).length / marked.length;
    for (let other = 0; other < 12; other++) {
      const results = call(words(() => (other === 0 ? ~0 : dice.word()))).buffers[3];
      const missed = results.findIndex((byte, index) => ((byte ^ run.buffers[3][index]) & ~marked[index]) !== 0);
      expect(operations[Math.floor(missed / resultBytes)]).toBeUndefined();
    }
  }
  expect(publicBytes / 60).toBeGreaterThan(0.3);
});

describe('a tracker', () => {
  test('gives the secret bits of registers, flags and memory at any position, in any order', async () => {
    const source = 'uxtb r0, r0 / lsls r2, r0, #4 / vmov s3, r2 / str r2, [r1] / movs r0, #0 / bx lr';
    const request = await requestFor('cortex-m4', source, 'secret:0x1234 buf:4');
    const tracker = await SecretTracker.of(request);
    const [address] = request.program.machine.entered.buffers;
    expect(tracker.registersAt(5)).toMatchObject({
      registers: { 0: 0, 2: 0xff0 },
      floatRegisters: { 3: 0xff0 },
      flags: [],
    });
    expect(tracker.registersAt(0).registers.slice(0, 3)).toEqual([0xffffffff, 0, 0]);
    expect(tracker.registersAt(2)).toMatchObject({ registers: { 0: 0xff, 2: 0xff0 }, flags: ['Z'] });
    expect([...tracker.memoryAt(4, address, 4)]).toEqual([0xf0, 0x0f, 0, 0]);
    expect([...tracker.memoryAt(3, address, 4)]).toEqual([0, 0, 0, 0]);
  });

  test('goes back in a long run to what it said on the way', async () => {
    const tracker = await SecretTracker.of({ kernel: await Kernel.load('saber/matrix-vector', { cpu: 'avr' }) });
    const at = (position) => [tracker.registersAt(position), tracker.memoryAt(position, 0x100, 16384)];
    const positions = [900, 1_100_000, 1_300_000];
    const forwards = positions.map(at);
    expect(positions.toReversed().map(at).toReversed()).toEqual(forwards);
    expect(forwards[0]).not.toEqual(forwards[1]);
  });
});
