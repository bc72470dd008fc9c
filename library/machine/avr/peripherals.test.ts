// Timer1, sleep and the USARTs, by the datasheets.

import { describe, expect, test } from 'vitest';
import { loadFirmware, runFirmware, stepThrough, termsOf } from '../firmware.testing.ts';

const board = 'atmega328p';
const OVERFLOW = 13;
const COUNTER = { [OVERFLOW]: 'inc r5 $ reti' };
const PENDING = 'poke TIMSK1, 1 $ count_from 0xffff $ nop $ poke TCCR1B, 0';
const run = (main, handlers = COUNTER) => runFirmware(main, handlers, { board });

describe.each([
  ['atmega328p', 13, 4, [0xc0]],
  ['atmega1284p', 15, 4, [0xc0, 0xc8]],
  ['atmega2560', 20, 5, [0xc0, 0xc8, 0xd0, 0x130]],
])('on the %s', (board, vector, response, usarts) => {
  test(`the overflow goes to vector ${vector} in ${response} cycles, with interrupts off`, async () => {
    const program = await loadFirmware(
      `${PENDING} $ sei $ nop`,
      { [vector]: 'in r4, 0x3f $ lds r5, TIFR1 $ reti' },
      board,
    );
    expect(termsOf(program, 'exception')).toEqual([response]);
    const { registers, flags, sp, pc } = program.machine.state();
    const top = program.board.ram.address + program.board.ram.bytes - 1;
    expect([registers[4], registers[5], flags, sp, pc]).toEqual([0, 0, 0x80, top, program.addressOf('end')]);
  });

  test('waking takes as long again', async () => {
    const main = 'poke SMCR, 1 $ poke TIMSK1, 1 $ sei $ ldi r16, 1 $ start: sts TCCR1B, r16 $ sleep $ cli';
    const program = await loadFirmware(main, { [vector]: 'reti' }, board);
    const states = stepThrough(program);
    const cycleAt = (address) => states.find(({ pc }) => pc === address).cycles;
    expect(cycleAt(4 * vector) - cycleAt(program.addressOf('start'))).toBe(2 ** 16 + 2 * response);
  });

  test('each USART prints once it is enabled', async () => {
    const main = usarts.map((base, n) => `poke ${base + 6}, 63 $ poke ${base + 1}, 8 $ poke ${base + 6}, ${48 + n}`);
    expect((await runFirmware(main.join('\n'), {}, { board })).console).toBe('0123'.slice(0, usarts.length));
  });
});

describe('Timer1', () => {
  test.each([1, 8, 64, 256, 1024].map((divider, index) => [index + 1, divider]))(
    'with clock %i it ticks every %i cycles',
    async (clock, divider) => {
      // From the write that starts it to the read: 2 + 2 + 4 * 512 - 1 + 1021 = 3 * 1024 cycles.
      const wait = 'ldi r24, 0 $ ldi r25, 2 $ 1: sbiw r24, 1 $ brne 1b $ .rept 1021 $ nop $ .endr';
      const { r2, r3 } = await run(`count_from 0, ${clock} $ ${wait} $ lds r2, TCNT1 $ lds r3, TCNT1+1`);
      expect(r2 + 256 * r3).toBe(3072 / divider);
    },
  );

  test('the high byte goes through TEMP', async () => {
    const main =
      'count_from 0x12f0 $ lds r2, TCNT1 $ .rept 30 $ nop $ .endr $ lds r3, TCNT1+1 $ lds r0, TCNT1 $ lds r4, TCNT1+1';
    expect(await run(main)).toMatchObject({ r2: 0xf2, r3: 0x12, r4: 0x13 });
  });

  test.each([
    ['poke TIFR1, 0', 1],
    ['poke TIFR1, 1', 0],
    ['sbi 0x16, 0', 0],
    ['sbi 0x16, 1', 1],
    ['cbi 0x16, 0', 1],
  ])('after %s, TOV1 is %i', async (write, r2) => {
    expect(await run(`${PENDING} $ ${write} $ lds r2, TIFR1`)).toMatchObject({ r2, r5: 0 });
  });

  test.each(['sei', 'ldi r16, 0x80 $ out 0x3f, r16'])('one more instruction runs after "%s"', async (enable) => {
    const handler = { [OVERFLOW]: 'mov r5, r4 $ reti' };
    expect(await run(`${PENDING} $ ${enable} $ inc r4 $ inc r4`, handler)).toMatchObject({ r5: 1 });
  });

  test('and one after reti', async () => {
    const handler = { [OVERFLOW]: `inc r5 $ ${PENDING} $ reti` };
    expect(await run(`${PENDING} $ sei $ nop $ nop $ nop $ cli`, handler)).toMatchObject({ r5: 3 });
  });

  test('an overflow without a handler is a fault', async () => {
    const { fault } = await run(`${PENDING} $ sei $ nop`, {});
    expect(fault).toMatchObject({ kind: 'no-handler', message: expect.stringContaining('TIMER1_OVF_vect') });
  });
});

test.each([
  ['is woken in idle mode', 'poke SMCR, 1 $ sei', { r4: 1, r5: 1 }],
  ['does nothing unless enabled', 'sei', { r4: 1, r5: 0 }],
  ['is the end in a mode that stops the timer', 'poke SMCR, 5 $ sei', { r4: 0, r5: 0 }],
  ['is the end with interrupts off', 'poke SMCR, 1', { r4: 0, r5: 0 }],
])('sleep %s', async (_, setUp, registers) => {
  const outcome = await run(`poke TIMSK1, 1 $ count_from 0 $ ${setUp} $ sleep $ inc r4 $ cli`);
  expect(outcome).toMatchObject({ ...registers, stop: 'halted' });
});

test('a USART is always ready, and TXC is cleared by writing 1', async () => {
  const main = 'lds r2, UCSR0A $ say 65 $ lds r3, UCSR0A $ poke UCSR0A, 0x42 $ lds r4, UCSR0A';
  expect(await run(main)).toMatchObject({ r2: 0x20, r3: 0x60, r4: 0x22, console: 'A' });
});

test.each([
  ['a waveform mode', 'TCCR1A, 1'],
  ['clearing on a match', 'TCCR1B, 9'],
  ['a pin as the clock', 'TCCR1B, 6'],
  ['a compare interrupt', 'TIMSK1, 2'],
  ["the USART's interrupt", 'UCSR0B, 0x28'],
])('%s is refused', async (_, write) => {
  expect((await run(`poke ${write}`)).fault.kind).toBe('peripheral-setting');
});
