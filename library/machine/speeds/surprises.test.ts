// Hot code meets what blocks do not expect. Each case runs long enough to be translated with no help.

import { afterEach, describe, expect, test, vi } from 'vitest';
import { Dice } from '../dice.testing.ts';
import { loadFirmware, SYS_TICK } from '../firmware.testing.ts';
import { Program } from '../program/program.ts';
import { loadSnippet } from '../snippet.testing.ts';
import { Race } from './race.testing.ts';

const TURNS = 150_000;

/** Compares at uneven moments, and returns how the run ended. */
function finish(race, least = TURNS) {
  const dice = new Dice(1);
  const stop = race.finish(() => 1 + dice.below(dice.oneIn(3) ? 100 : 400_000));
  race.expectSpeedsUsed(least);
  const { fault, ...state } = race.machines[0].state();
  return { ...state, ending: fault?.kind ?? stop };
}

async function enter(source, cpu, options) {
  const program = await loadSnippet(source, { cpu });
  const race = await Race.between(program, false);
  race.all((machine) => machine.enter(program.addressOf('f'), [], options));
  return race;
}

/** `body` runs many times, with r1 as `usual`, and then once with r1 as `last`. */
const armLoop = (usual, last, body) => `ldr r4, =${TURNS}; ldr r5, =${usual}; ldr r6, =${last}; mov r7, lr
  1: subs r4, #1; ite ne; movne r1, r5; moveq r1, r6
  adds r0, r4; ${body}; eors r0, r2; cmp r4, #0; bne 1b; bx r7`;

describe('on Arm', () => {
  const [SRAM1, SRAM2, FLASH] = [0x20000100, 0x2001c100, 0x08000000];

  test.each([
    ['a load from nowhere', SRAM1, 0x30000000, 'ldr r2, [r1]', 'bad-read'],
    ['a load over the end of RAM', SRAM2, 0x2001fffe, 'ldr r2, [r1]', 'bad-read'],
    ['a store to flash, after one that has worked', SRAM1, FLASH, 'str r0, [r5, #8]; str r0, [r1]', 'read-only'],
    ['a misaligned list', SRAM1, SRAM1 + 2, 'ldm r1, {r2, r3}', 'misaligned'],
    ['a misaligned load', SRAM1, SRAM1 + 1, 'ldr r2, [r1]', 'returned'],
    ['slower RAM', SRAM1, SRAM2, 'str r0, [r1]; ldr r2, [r1]', 'returned'],
    ['a list across two blocks of RAM', SRAM1, 0x2001bffc, 'stm r1, {r0, r4}; ldm r1, {r2, r3}', 'returned'],
    ['the cycle counter', SRAM1, 0xe0001004, 'ldr r2, [r1]', 'returned'],
    ['a call into the Arm state', '2f + 1', '2f', 'blx r1; b 3f; 2: bx lr; 3:', 'arm-state'],
    ['a breakpoint', 1, 0, 'cbnz r1, 2f; bkpt #1; 2:', 'breakpoint'],
    ['a frame below the floor', 8, 0x20000, 'sub sp, r1; add sp, r1', 'stack-overflow'],
    ['a short product', -1, 3, 'umull r2, r3, r1, r0', 'returned'],
  ])('%s', async (_, usual, last, body, ending) => {
    expect(finish(await enter(armLoop(usual, last, body), 'cortex-m3'))).toMatchObject({ ending });
  });

  test.each([999_998, 999_999, 1_000_000])('a limit of %d cycles', async (maxCycles) => {
    const race = await enter(armLoop(SRAM1, SRAM1, 'ldm r1, {r2, r3, r8-r12}'), 'cortex-m3', { maxCycles });
    expect(finish(race, 50_000)).toMatchObject({ ending: 'cycle-limit' });
  });

  test('hot code in RAM that is patched now and then, with its data beside it', async () => {
    const race = await enter(
      `ldr r4, =${TURNS}; ldr r3, =patched + 1; ldr r5, =total; bx r3
      .data; .balign 4
      patched: adds r0, #1
      str r0, [r5]
      lsls r2, r4, #17
      ite eq
      subeq r1, r3, #1
      movne r1, r5
      lsrs r2, r4, #15
      strb r2, [r1]
      subs r4, #1
      bne patched
      bx lr
      .balign 4; total: .word 0`,
      'cortex-m3',
    );
    const added = Array.from({ length: TURNS }, (_, turn) =>
      TURNS - turn >= 4 << 15 ? 1 : ((TURNS - turn) >> 15) + 1,
    );
    expect(finish(race, 0).registers[0]).toBe(added.reduce((sum, each) => sum + each));
  });

  test.each([97, 5003, 100_003])('an interrupt every %d cycles, which reads the timers', async (period) => {
    const main = `poke DEMCR, 1<<24; poke DWT_CTRL, 1; tick ${period}; ldr r4, =${TURNS}
      1: ldr r1, [sp, #-4]; umull r2, r3, r4, r4; adcs r0, r2; subs r4, #1; bne 1b; poke CSR, 0`;
    const handler = 'peek r0, CYCCNT; peek r1, CVR; ldr r2, [sp, #28]; add r8, r0; add r9, r1; add r10, r2; bx lr';
    const race = await Race.between(await loadFirmware(main, { [SYS_TICK]: handler }, 'stm32f207'), false);
    race.all((machine) => machine.reset());
    const { ending, registers } = finish(race, period < 100 ? -1 : TURNS);
    expect(ending).toBe('halted');
    expect(registers[8]).toBeGreaterThan(0);
  });
});

describe('on the AVR', () => {
  const loop = (last, body) => `ldi r24, lo8(${TURNS}) $ ldi r25, hi8(${TURNS}) $ ldi r23, hlo8(${TURNS})
    1: ldi r26, 0 $ ldi r27, 2 $ movw r4, r26 $ sbiw r24, 1 $ sbci r23, 0 $ brne 2f
    ldi r26, lo8(${last}) $ ldi r27, hi8(${last}) $ movw r4, r26
    2: movw r30, r4 $ rcall 3f $ sbiw r24, 0 $ cpc r23, r1 $ brne 1b $ ret
    3: .rept 12 $ add r2, r24 $ .endr $ ${body} $ ret`;

  test.each([
    ['a pointer to a register', 3, 'st Z, r2 $ ld r6, Z', 'returned'],
    ['a pointer to the flags', 0x5f, 'ld r6, Z', 'returned'],
    ['a pointer that wraps round', 0xffff, 'ldd r6, Z+3', 'returned'],
    ['a store past the end of RAM', 0x40ff, 'std Z+1, r2', 'bad-write'],
    ['a read of flash that is not there', 0xf000, 'subi r31, 2 $ lpm r6, Z', 'bad-read'],
  ])('%s', async (_, last, body, ending) => {
    expect(finish(await enter(loop(last, body), 'avr'))).toMatchObject({ ending });
  });

  test('an interrupt whose handler reads the timer', async () => {
    const main = `poke TIMSK1, 1 $ count_from 60000 $ sei $ ldi r23, 3
      1: mul r24, r25 $ adc r2, r0 $ sbiw r24, 1 $ sbci r23, 0 $ brcc 1b $ cli`;
    const handler = 'in r10, 0x3f $ lds r11, TCNT1 $ add r12, r11 $ add r13, r10 $ inc r14 $ out 0x3f, r10 $ reti';
    const race = await Race.between(await loadFirmware(main, { 15: handler }, 'atmega1284p'), false);
    race.all((machine) => machine.reset());
    const { ending, registers } = finish(race);
    expect(ending).toBe('halted');
    expect(registers[14]).toBeGreaterThan(10);
  });
});

describe('a host that may not compile', () => {
  afterEach(() => vi.unstubAllGlobals());

  test('is asked once, and gets the same result from the interpreter', async () => {
    const free = await loadSnippet(armLoop(1, 1, 'mul r2, r0, r0'), { cpu: 'cortex-m3' });
    const bound = await Program.load(free.bytes, free.board);
    const expected = free.call('f');
    const refuse = vi.fn(function () {
      throw new WebAssembly.CompileError('The policy forbids it.');
    });
    vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Module: { value: refuse } }));
    expect(bound.call('f')).toEqual(expected);
    expect(refuse).toHaveBeenCalledOnce();
    expect([free, bound].map(({ machine }) => machine.effort().translated > 0)).toEqual([true, false]);
  });
});
