import { describe, expect, test } from 'vitest';
import { check, describeFinding } from './index.ts';
import { PLANTED } from './planted.fixtures.ts';
import { requestFor } from './sources.testing.ts';

const CHOICE = /«(.*?)\|(.*?)»/g;

async function expectClean(cpu, source, args) {
  const { findings, fault } = await check(await requestFor(cpu, source, args));
  expect([findings.map(describeFinding), fault]).toEqual([[], undefined]);
}

test.each(PLANTED)('$title is $kind on $cpu, and clean once repaired', async ({ cpu, kind, at, args, source }) => {
  const { findings } = await check(await requestFor(cpu, source.replace(CHOICE, '$1'), args));
  const blamed = findings.map((finding) => `${finding.kind} at ${finding.instruction.split(/[ .]/)[0]}`);
  expect(blamed).toContain(`${kind} at ${at}`);
  const family = (name) => name.replace(/^secret-.*/, 'secret');
  expect(findings.filter((finding) => family(finding.kind) !== family(kind)).map(describeFinding)).toEqual([]);
  await expectClean(cpu, source.replace(CHOICE, '$2'), args);
});

describe('constant-time idioms raise nothing', () => {
  const BRANCH = 'cmp r0, #0 / beq 1f / nop / 1: bx lr';
  const EVERY_ARM = [
    ['a mask from asr', 'asrs r2, r0, #31 / ands r2, r1 / adds r0, r0, r2 / bx lr'],
    ['a mask from sbc', 'cmp r0, r1 / sbcs r2, r2 / ands r2, r1 / subs r0, r0, r2 / bx lr'],
    ['eor with itself', `eors r0, r0 / ${BRANCH}`],
    ['sub from itself', `subs r0, r0, r0 / ${BRANCH}`],
    ['eor of an undefined register with itself', `eors r3, r3 / movs r0, r3 / ${BRANCH}`],
    ['a secret overwritten by a constant', `movs r0, #1 / ${BRANCH}`],
    ['a secret masked away', `movs r2, #0 / ands r0, r2 / ${BRANCH}`],
    ['a secret shifted away', `lsls r0, r0, #16 / uxth r0, r0 / ${BRANCH}`],
    ['a secret spilled and reloaded', `push {r0, r1} / pop {r2, r3} / adds r2, r2, r3 / movs r0, r3 / ${BRANCH}`],
    ['a spilled secret overwritten', `push {r0, r1} / str r1, [sp] / pop {r0, r1} / ${BRANCH}`],
    [
      "Barrett's wrap-around",
      'muls r0, r1 / subs r2, r1, #1 / ldr r3, =2000000000 / muls r2, r3 / subs r0, r0, r2 @: let r: i32 = r0 / bx lr',
    ],
    ['two wraps that cancel', 'adds r2, r0, r0 / subs r0, r2, r0 @: let r: i32 = r0 / bx lr'],
  ];
  const ARMV7M = [
    ['a conditional move', 'cmp r0, r1 / ite ge / subge r2, r0, r1 / movlt r2, r0 / mov r0, r2 / bx lr'],
    ['a public field beside a secret one', `bfi r1, r0, #16, #16 / uxth r0, r1 / ${BRANCH}`],
    ['a field put into an undefined register', 'bfi r3, r0, #0, #16 / uxth r0, r3 / bx lr'],
    ['a long product of two halfwords', 'uxth r0, r0 / uxth r1, r1 / umull r0, r1, r0, r1 / bx lr'],
  ];
  const CORTEX_M4 = [
    ['smull', 'smull r0, r1, r0, r1 / bx lr'],
    ['a conditional mla', 'cmp r0, #0 / it eq / mlaeq r0, r1, r1, r1 / bx lr'],
    ['sel', 'ssub16 r2, r0, r1 / sel r0, r2, r0 / bx lr'],
  ];
  const rows = [
    ...['cortex-m0plus', 'cortex-m3', 'cortex-m4'].flatMap((cpu) => EVERY_ARM.map((row) => [cpu, ...row])),
    ...['cortex-m3', 'cortex-m4'].flatMap((cpu) => ARMV7M.map((row) => [cpu, ...row])),
    ...CORTEX_M4.map((row) => ['cortex-m4', ...row]),
  ];
  test.each(rows)('%s: %s', (cpu, _, source) => expectClean(cpu, source, 'secret:2000000000 3329'));

  const SKIP = 'sbrc r24, 0 / nop / ret';
  test.each([
    ['a mask from sbc', 'cp r24, r22 / sbc r0, r0 / and r0, r22 / add r24, r0 / ret'],
    ['a mask from asr', '.rept 7 / asr r24 / .endr / and r24, r22 / ret'],
    ['eor with itself', `eor r24, r24 / ${SKIP}`],
    ['a secret overwritten by a constant', `ldi r24, 1 / ${SKIP}`],
    ['a secret spilled and reloaded', `push r22 / push r24 / pop r22 / pop r24 / ${SKIP}`],
    ['a secret shifted away', `lsl r24 / ${SKIP}`],
    ['bits rotated into an undefined register', '.rept 8 / lsr r24 / rol r18 / .endr / mov r24, r18 / ret'],
    ['registers that are saved though they need not be', 'push r23 / push r25 / pop r25 / pop r23 / ret'],
    ['a counter beside a secret carry', 'ldi r18, 3 / clc / 1: adc r24, r22 / dec r18 / brne 1b / ret'],
  ])('avr: %s', (_, source) => expectClean('avr', source, 'secret:u8:200 u8:17'));
});
