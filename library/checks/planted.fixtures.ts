// Planted faults. In each source, «fault|repair» is the one place in which it differs from its clean twin.

import type { FindingKind } from './model.ts';

export interface Planted {
  readonly title: string;
  readonly cpu: string;
  readonly kind: FindingKind;
  /** The mnemonic of the instruction to blame. */
  readonly at: string;
  readonly args: string;
  readonly source: string;
}

type Row = readonly [title: string, kind: FindingKind, at: string, args: string, source: string];

const on = (cpus: readonly string[], rows: readonly Row[]): Planted[] =>
  cpus.flatMap((cpu) => rows.map(([title, kind, at, args, source]) => ({ title, cpu, kind, at, args, source })));

// prettier-ignore
const EVERY_ARM: readonly Row[] = [
  ['a conditional subtraction', 'secret-branch', 'blt', 'secret:5000 3329',
    '«cmp r0, r1 / blt 1f / subs r0, r0, r1 / 1:|subs r0, r0, r1 / asrs r2, r0, #31 / ands r2, r1 / adds r0, r0, r2» / bx lr'],
  ['a comparison that ends early', 'secret-branch', 'bne', 'secret:hex:01020304 hex:01020304',
    'push {r4, r5} / movs r2, #3 / movs r5, #0 / 1: ldrb r3, [r0, r2] / ldrb r4, [r1, r2] / eors r3, r4 / «bne 2f|orrs r5, r3» / subs r2, #1 / bpl 1b / 2: movs r0, r5 / pop {r4, r5} / bx lr'],
  ['a table look-up', 'secret-address', 'ldrb', 'secret:77 buf:256 9', 'uxtb r0, r0 / ldrb r0, [r1, «r0|r2»] / bx lr'],
  ['a store at a secret index', 'secret-address', 'strb', 'secret:3 buf:8 7', 'ands r0, r2 / strb «r2, [r1, r0]|r0, [r1, r2]» / bx lr'],
  ['a branch on a spilled secret', 'secret-branch', 'beq', 'secret:1 2',
    'push {r0, r1} / movs r0, #0 / ldr r2, [sp, #«0|4»] / add sp, #8 / cmp r2, #0 / beq 1f / nop / 1: bx lr'],
  ['a secret on the stack of the call', 'secret-branch', 'beq', '1 2 3 4 5 secret:6', 'ldr r0, [sp, #«4|0»] / cmp r0, #0 / beq 1f / nop / 1: bx lr'],
  ['one secret bit among public ones', 'secret-branch', 'bcs', 'secret:1 6', 'lsls r0, r0, #31 / orrs r0, r1 / lsls r0, r0, #«1|2» / bcs 1f / nop / 1: bx lr'],
  ['a missing declassification', 'secret-branch', 'beq', 'secret:1', 'nop «|@: public r0 "a verdict"» / cmp r0, #0 / beq 1f / nop / 1: bx lr'],
  ['one byte too few declassified', 'secret-branch', 'beq', 'secret:buf:8', 'nop @: public [r0] bytes «7|8» "sent" / ldrb r0, [r0, #7] / cmp r0, #0 / beq 1f / nop / 1: bx lr'],
  ['a lazy sum', 'overflow', 'adds', '0x50000000', '«|asrs r0, r0, #1 / »adds r0, r0, r0 @: let sum: i32 = r0 / bx lr'],
  ['a product', 'overflow', 'muls', '70000 70000', 'muls r0, r1 @: let product: «i32|u32» = r0 / bx lr'],
  ['a difference that is stored', 'overflow', 'subs', 'i32s:-2000000000,2000000000',
    '@: out a: i32[2] = [r0] / ldr r1, [r0] / ldr r2, [r0, #4] / «subs|adds» r1, r1, r2 / str r1, [r0] / movs r1, #0 / bx lr'],
  ['a sum that is stored in 16 bits', 'overflow', 'adds', 'i16s:30000,3329',
    '@: out a: i16[2] = [r0] / ldrh r1, [r0] / ldrh r2, [r0, #2] / «adds|subs» r1, r1, r2 / strh r1, [r0] / bx lr'],
  ['a bound that is one too tight', 'range', 'adds', '3328', 'adds r0, #1 @: let r: i32 = r0 within 0 .. «3328|3329» / bx lr'],
  ['the last coefficient of an output', 'range', 'bx', 'buf:8', '@: out a: i16[4] = [r0] within -2 .. 2 / movs r1, #«3|2» / strh r1, [r0, #6] / bx lr'],
  ['the input of a callee', 'range', 'bl', '', 'push {r4, lr} / movs r0, #«17|16» / bl g / pop {r4, pc} / @: in a: i32 = r0 within 0 .. 16 / g: bx lr'],
  ['r4 as scratch', 'clobbered-register', 'movs', '', 'movs «r4|r3», #0 / bx lr'],
  ['r8 as scratch', 'clobbered-register', 'mov', '1', 'mov «r8|r12», r0 / bx lr'],
  ['registers restored in the wrong order', 'clobbered-register', 'pop', '', 'push {r4} / push {r5} / «pop {r4} / pop {r5}|pop {r5} / pop {r4}» / bx lr'],
  ['a callee that clobbers what its caller saves', 'clobbered-register', 'movs', '',
    'push {r4, lr} / bl g / pop {r4, pc} / .global g / g: movs «r4|r3», #1 / bx lr'],
  ['a frame that is not freed', 'clobbered-register', 'bx', '', 'sub sp, #16 / add sp, #«8|16» / bx lr'],
  ['a call with a misaligned stack', 'clobbered-register', 'bl', '', 'push {«lr|r4, lr»} / bl g / pop {«pc|r4, pc»} / .global g / g: bx lr'],
  ['a write into the next buffer', 'out-of-bounds', 'str', 'buf:16 buf:16', 'str r1, [r0, #«16|12»] / bx lr'],
  ['a write one polynomial too far', 'out-of-bounds', 'str', 'buf:1024 buf:2048', 'movs r2, #«5|3» / lsls r2, r2, #8 / str r1, [r0, r2] / bx lr'],
  ['a read before a buffer', 'out-of-bounds', 'ldrb', 'buf:8 buf:8', 'subs r1, #1 / ldrb r0, [r1, #«0|1»] / bx lr'],
  ['a word that hangs over the end', 'out-of-bounds', 'ldr', 'buf:6', '«ldr|ldrh» r0, [r0, #4] / bx lr'],
  ['a spill below the stack', 'out-of-bounds', 'str', '1', 'sub sp, #«4|8» / mov r1, sp / add r1, sp, #«0|4» / subs r1, #4 / str r0, [r1] / add sp, #«4|8» / bx lr'],
  ['an argument that was not passed', 'uninitialised', 'adds', '1 2', 'adds r0, r0, «r2|r1» / bx lr'],
  ['an accumulator that is not cleared', 'uninitialised', 'str', 'buf:4 5', '«|movs r3, #0 / »adds r3, r3, r1 / str r3, [r0] / bx lr'],
  ['a local that is not written', 'uninitialised', 'ldr', '1', 'sub sp, #8 / str r0, [sp] / ldr r0, [sp, #«4|0»] / add sp, #8 / bx lr'],
  ['a local of a frame that has ended', 'uninitialised', 'ldr', '1', 'push {r0, r1} / «add sp, #8 / sub sp, #8 / |»ldr r0, [sp] / add sp, #8 / bx lr'],
  ["a branch on the caller's flags", 'uninitialised', 'bcs', '1', '«|cmp r0, #0 / »bcs 1f / nop / 1: bx lr'],
];

// prettier-ignore
const ARMV7M: readonly Row[] = [
  ['a division', 'secret-latency', 'udiv', 'secret:1664 3329', '«udiv|mul» r0, r0, r1 / bx lr'],
  ['a secret divisor', 'secret-latency', 'sdiv', '1000 secret:7', 'sdiv r0, r0, «r1|r0» / bx lr'],
  ['cbz', 'secret-branch', 'cbz', 'secret:1 1', 'cbz «r0|r1», 1f / nop / 1: bx lr'],
  ['a jump table', 'secret-branch', 'tbb', 'secret:1 1', 'and r2, «r0|r1», #1 / tbb [pc, r2] / .byte 1, 2 / nop / bx lr'],
  ['a conditional return', 'secret-branch', 'bx', 'secret:1 1', 'cmp «r0|r1», #0 / it eq / bxeq lr / bx lr'],
  ['a conditional load that is skipped', 'secret-latency', 'ldr', 'secret:1 buf:4', 'cmp r0, #0 / it eq / «ldreq r0, [r1]|moveq r0, r1» / bx lr'],
  ['a conditional load that runs', 'secret-latency', 'ldr', 'secret:0 buf:4', 'cmp r0, #0 / itt eq / addeq r0, #1 / «ldreq r0, [r1]|moveq r0, r1» / bx lr'],
  ['a conditional store', 'secret-address', 'str', 'secret:1 buf:4', 'cmp r0, #0 / it eq / «streq r0, [r1]|moveq r0, #5 / str r0, [r1]» / bx lr'],
  ['a branch on what a skipped move left', 'secret-branch', 'cbz', 'secret:1 1', 'movs r2, #0 / cmp «r0|r1», #0 / it eq / moveq r2, #1 / cbz r2, 1f / nop / 1: bx lr'],
  ['an accumulated product', 'overflow', 'mla', '40000 40000 2000000000', '«mla|mls» r0, r0, r1, r2 @: let sum: i32 = r0 / bx lr'],
];

// prettier-ignore
const CORTEX_M3: readonly Row[] = [
  ['smull', 'secret-latency', 'smull', 'secret:5 8380417', '«smull r0, r1, r0, r1|mul r0, r0, r1» / bx lr'],
  ['umlal', 'secret-latency', 'umlal', 'secret:5 8380417 0 0', 'umlal «r2, r3, r0, r1|r0, r3, r2, r1» / bx lr'],
  ['a conditional mla', 'secret-latency', 'mla', 'secret:1 3', 'cmp r0, #0 / it eq / «mlaeq r0, r1, r1, r1|muleq r0, r1, r1» / bx lr'],
];

// prettier-ignore
const CORTEX_M4: readonly Row[] = [
  ['s20 as scratch', 'clobbered-register', 'vmov', '3329', 'vmov «s20|s15», r0 / bx lr'],
  ['half of the saved floating-point registers', 'clobbered-register', 'vmov', '1', 'vpush {s16-«s23|s31»} / vmov s31, r0 / vpop {s16-«s23|s31»} / bx lr'],
  ['a secret kept in a floating-point register', 'secret-branch', 'cbz', 'secret:1 1', 'vmov s0, r0 / vmov s1, r1 / vmov r2, «s0|s1» / cbz r2, 1f / nop / 1: bx lr'],
  ['the high lane', 'overflow', 'sadd16', '0x68000001', 'sadd16 r0, r0, r0 @: let sum: i16 = r0.«hi|lo» / bx lr'],
  ['the low lane, by way of memory', 'overflow', 'usub16', 'i16s:-30000,0 3329', '@: out a: i16[2] = [r0] / ldr r2, [r0] / «usub16|uadd16» r2, r2, r1 / str r2, [r0] / bx lr'],
  ['sel with no flags set', 'uninitialised', 'sel', '1 2', '«|usub8 r2, r0, r1 / »sel r0, r0, r1 / bx lr'],
];

// prettier-ignore
const AVR: readonly Row[] = [
  ['a branch on the sign', 'secret-branch', 'brpl', 'secret:i16:-5', '«tst r25 / brpl 1f / com r24 / 1:|lsl r25 / sbc r25, r25 / eor r24, r25» / ret'],
  ['a skip on a bit', 'secret-branch', 'sbrc', 'secret:u8:1 u8:1', 'sbrc «r24|r22», 0 / inc r24 / ret'],
  ['cpse', 'secret-branch', 'cpse', 'secret:u8:1 u8:1', 'cpse «r24|r1», r22 / inc r24 / ret'],
  ['a flag that was saved and restored', 'secret-branch', 'brcs', 'secret:u8:1', 'lsr r24 / in r0, 0x3f / clc / «out 0x3f, r0 / |»brcs 1f / nop / 1: ret'],
  ['the T flag', 'secret-branch', 'brts', 'secret:u8:1 u8:1', 'bst «r24|r22», 3 / brts 1f / nop / 1: ret'],
  ['a look-up in flash', 'secret-address', 'lpm', 'secret:u8:1 u8:1', 'mov r30, «r24|r22» / ldi r31, 0 / lpm r24, Z / ret'],
  ['a look-up in RAM', 'secret-address', 'ld', 'secret:u8:1 buf:256 u8:1', 'movw r26, r22 / add r26, «r24|r20» / adc r27, r1 / ld r24, X / ret'],
  ['a sum of 16 bits', 'overflow', 'adc', 'i16:30000 i16:3329', '«add r24, r22 / adc r25, r23|sub r24, r22 / sbc r25, r23» ;: let sum: i16 = r25:r24 / ret'],
  ['a difference of 32 bits', 'overflow', 'sbc', '-2000000000 2000000000',
    ';: out r: i32 = r25:r24:r23:r22 / «sub r22, r18 / sbc r23, r19 / sbc r24, r20 / sbc r25, r21|add r22, r18 / adc r23, r19 / adc r24, r20 / adc r25, r21» / ret'],
  ['a result above its bound', 'range', 'ret', 'u16:3328', ';: out r: u16 = r25:r24 within 0 .. 3328 / «adiw|sbiw» r24, 1 / ret'],
  ['r16 as scratch', 'clobbered-register', 'ldi', '', 'ldi «r16|r18», 0 / ret'],
  ['Y as a pointer', 'clobbered-register', 'movw', 'u16:1', 'movw «r28|r30», r24 / ret'],
  ['r1 after a product that happens to be small', 'clobbered-register', 'mul', 'secret:u8:2 u8:3', 'mul r24, r22 / mov r24, r0 / «|clr r1 / »ret'],
  ['a push without its pop', 'clobbered-register', 'ret', 'u8:0x70', 'push r24 / «|pop r24 / »ret'],
  ['a loop that runs once too often', 'out-of-bounds', 'st', 'buf:8 buf:8', 'movw r26, r24 / ldi r18, «9|8» / 1: st X+, r1 / dec r18 / brne 1b / ret'],
  ['a null pointer', 'out-of-bounds', 'ld', 'u16:0 buf:1', 'movw r30, «r24|r22» / ld r24, Z / ret'],
  ['a carry that was never set', 'uninitialised', 'adc', 'u8:1 u8:2', '«adc|add» r24, r22 / ret'],
  ['r0 taken for zero', 'uninitialised', 'adc', 'u16:1 u8:2', 'add r24, r22 / adc r25, «r0|r1» / ret'],
];

export const PLANTED: readonly Planted[] = [
  ...on(['cortex-m0plus', 'cortex-m3', 'cortex-m4'], EVERY_ARM),
  ...on(['cortex-m3', 'cortex-m4'], ARMV7M),
  ...on(['cortex-m3'], CORTEX_M3),
  ...on(['cortex-m4'], CORTEX_M4),
  ...on(['avr'], AVR),
];
