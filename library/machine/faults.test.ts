import { describe, expect, test } from 'vitest';
import { CPUS } from '../../emulator/boards.ts';
import { FAULTS } from '../../emulator/protocol.ts';
import { GuestFault } from './faults.ts';
import { loadSnippet } from './snippet.testing.ts';

// Each case is two lines: what leads up to the fault, and the instruction at fault. Where they can, the instructions
// change something before they meet their fault.
const CASES = {
  'cortex-m3': [
    ['undefined-instruction', 'nop', 'udf #1'],
    [
      'missing-instruction',
      'nop',
      '.inst.w 0xfb110002',
      'The Cortex-M3 has no `smlabb r0, r1, r2, r0`: it needs the DSP extension, which the Cortex-M4 has.',
    ],
    [
      'missing-instruction',
      'nop',
      '.inst.w 0xee000a10',
      '`vmov s0, r0`: it needs a floating-point unit, which the Cortex-M4',
    ],
    ['misplaced-instruction', 'cmp r0, r0; .inst.n 0xbf08', '.inst.n 0xb100'],
    ['bad-read', 'ldr r1, =0x2001fff8; movs r2, #5', 'ldm r1!, {r2-r5}', '0x20020000'],
    ['bad-write', 'ldr r1, =0x2001fff8; movs r2, #5', 'stm r1!, {r2-r5}', '0x20020000'],
    ['read-only', 'ldr r1, =0x08000000', 'str r2, [r1], #4', '0x08000000'],
    ['misaligned', 'ldr r1, =0x20000002', 'ldrd r2, r3, [r1], #8', '0x20000002'],
    ['arm-state', 'ldr r1, =0x08000000', 'blx r1', '0x08000000'],
    ['stack-overflow', 'ldr r1, =0x20000008; mov sp, r1', 'push {r1-r3}', '0x20000000'],
    ['breakpoint', 'nop', 'bkpt #0'],
    ['supervisor-call', 'nop', 'svc #0'],
    ['sleep', 'nop', 'wfi'],
    ['peripheral', 'ldr r1, =0x40023800', 'ldr r2, [r1], #4', '0x40023800'],
    ['peripheral-setting', 'ldr r1, =0xe000ed10; movs r2, #2', 'str r2, [r1], #4', '0xe000ed10'],
    ['unprivileged', 'ldr r1, =0xe000e010; movs r2, #1; msr control, r2', 'str r2, [r1], #4', '0xe000e010'],
    ['no-handler', 'ldr r1, =0xe000ed04; mov r2, #1 << 28', 'str r2, [r1], #4', 'PendSV'],
  ],
  'cortex-m4': [
    ['float-arithmetic', 'vmov s1, r0', 'vadd.f32 s0, s1, s2', '`vadd.f32 s0, s1, s2` is floating-point arithmetic'],
    ['bad-read', 'ldr r1, =0x2001fff8; vmov s0, r1', 'vldm r1!, {s0-s3}', '0x20020000'],
    ['stack-overflow', 'ldr r1, =0x20000008; mov sp, r1', 'vpush {d8-d9}', '0x20000000'],
  ],
  'cortex-m0plus': [
    [
      'missing-instruction',
      'nop',
      '.inst.n 0xb100',
      'The Cortex-M0+ has no `cbz r0, .+4`: it needs Armv7-M, which the Cortex-M3 has.',
    ],
    ['misaligned', 'ldr r1, =0x20000002', 'str r1, [r1]', 'on the Cortex-M0+ every access'],
  ],
  avr: [
    ['undefined-instruction', 'nop', '.word 0xffff', '0xffff'],
    ['missing-instruction', 'nop', '.word 0x9419', 'The ATmega1284P has no `eijmp`'],
    ['bad-read', 'ldi r27, 0x50 $ ldi r16, 5', 'ld r16, X+', 'read 0x5000'],
    ['bad-read', 'ldi r31, 0x50 $ ldi r16, 5', 'lpm r16, Z+', 'flash at 0x5000'],
    ['bad-write', 'ldi r27, 0x50', 'st -X, r16', '0x4fff'],
    ['peripheral', 'ldi r26, 0x25', 'st X+, r16', '0x0025'],
    ['stack-overflow', 'ldi r16, 1 $ out 0x3e, r16 $ out 0x3d, r1', 'rcall f', '0x0100'],
    ['breakpoint', 'nop', 'break'],
    ['self-programming', 'nop', 'spm'],
  ],
};

const JUMPS_TO_NOWHERE = { thumb: 'nop\nb . + 0x400', avr: 'nop\njmp 0x1000' };
const RETURNS = { thumb: 'bx lr', avr: 'ret' };
const LOOPS = { thumb: 'adds r0, #1\nb f', avr: 'inc r0\nrjmp f' };

const readRam = ({ machine, board: { ram } }) => Buffer.from(machine.read(ram.address, ram.bytes));

/** Steps up to a fault. Returns the state and the RAM that were seen just before it. */
function stepToFault(program) {
  for (;;) {
    const before = { state: program.machine.state(), ram: readRam(program) };
    if (program.machine.run(1) !== 'paused') return before;
  }
}

/** These take a vector table or a run from reset, and are in the tests of firmware. */
const OF_FIRMWARE = ['float-disabled', 'fault-handler', 'exception-return', 'semihosting', 'console-full'];

test('every kind of fault has a test', () => {
  const tested = Object.values(CASES).flatMap((cases) => cases.map(([kind]) => kind));
  expect(new Set([...tested, ...OF_FIRMWARE, 'bad-fetch', 'cycle-limit', 'none'])).toEqual(new Set(FAULTS));
});

describe.each(Object.keys(CASES))('on the %s', (cpu) => {
  const { instructionSet } = CPUS[cpu];

  test.each(CASES[cpu])('%s has its place and changes nothing: %s, %s', async (kind, lead, culprit, detail = '') => {
    const program = await loadSnippet(`${lead}\nculprit: ${culprit}\n${RETURNS[instructionSet]}`, { cpu });
    program.enter('f');
    const before = stepToFault(program);
    const { fault, ...state } = program.machine.state();
    expect(state).toEqual(before.state);
    expect(readRam(program).equals(before.ram)).toBe(true);
    expect(program.faultOf({ fault, ...state })).toMatchObject({
      kind,
      message: expect.stringContaining(detail),
      location: { address: program.addressOf('culprit'), file: 'snippet.s', line: 2 },
    });

    program.enter('f');
    expect(() => program.finish()).toThrow(GuestFault);
    expect(program.machine.state()).toEqual({ fault, ...state });
  });

  test('bad-fetch blames the jump that led there', async () => {
    const program = await loadSnippet(JUMPS_TO_NOWHERE[instructionSet], { cpu });
    program.enter('f');
    const before = stepToFault(program);
    const state = program.machine.state();
    expect(state).toEqual({ ...before.state, fault: { kind: 'bad-fetch', detail: state.pc } });
    expect(program.faultOf(state).location).toEqual({
      address: program.addressOf('f') + 2,
      file: 'snippet.s',
      line: 2,
    });
  });

  test('running off the end of the code blames the last instruction', async () => {
    const program = await loadSnippet('nop\nnop', { cpu });
    program.enter('f');
    program.machine.finish();
    expect(program.faultOf(program.machine.state())).toMatchObject({ kind: 'bad-fetch', location: { line: 2 } });
  });

  test('a spent cycle limit stops before the instruction that would pass it', async () => {
    const program = await loadSnippet(LOOPS[instructionSet], { cpu });
    const { machine } = program;
    program.enter('f');
    machine.run(200_001);
    const before = machine.state();
    // The jump takes at least two cycles.
    program.enter('f', [], { maxCycles: before.cycles + 1 });
    expect(machine.finish()).toBe('fault');
    expect(machine.state()).toEqual({ ...before, fault: { kind: 'cycle-limit', detail: 0 } });
    expect(program.faultOf(machine.state()).location).toEqual({ address: before.pc, file: 'snippet.s', line: 2 });
  });

  test('a function may use its whole cycle limit', async () => {
    const program = await loadSnippet(`nop\n${RETURNS[instructionSet]}`, { cpu });
    program.enter('f');
    const { cycles } = program.finish();
    const stopWith = (maxCycles) => (program.enter('f', [], { maxCycles }), program.machine.finish());
    expect([stopWith(cycles), stopWith(cycles - 1)]).toEqual(['returned', 'fault']);
  });

  test('a fault happens again, and is gone from earlier moments', async () => {
    const program = await loadSnippet(JUMPS_TO_NOWHERE[instructionSet], { cpu });
    const { machine } = program;
    program.enter('f');
    expect([machine.run(), machine.run(), machine.seek(100)]).toEqual(['fault', 'fault', 'fault']);
    expect(machine.seek(1)).toBe('paused');
    expect(machine.state().fault).toBeUndefined();
  });
});

test('a change by the host can cure a fault', async () => {
  const program = await loadSnippet('ldr r0, [r1]\nbx lr', { cpu: 'cortex-m3' });
  program.enter('f');
  expect(program.machine.finish()).toBe('fault');
  program.machine.setRegister(1, program.board.ram.address);
  expect(program.machine.state().fault).toBeUndefined();
  expect(program.machine.finish()).toBe('returned');
});
