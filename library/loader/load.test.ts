import { describe, expect, test } from 'vitest';
import { BOARDS, i16, load, secret, symbol, u8 } from '../index.ts';

const M3 = { cpu: 'cortex-m3' };
const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const thrownBy = async (action) =>
  Promise.resolve()
    .then(action)
    .then(
      () => undefined,
      (error) => error,
    );

describe('call', async () => {
  const program = await load({ text: '.global f\nf: ldr r1, [r0]; adds r1, #1; str r1, [r0]\nsame: bx lr' }, M3);

  test("gives buffers back in their own types, and leaves the caller's alone", () => {
    const words = Int32Array.of(9, -1, 9).subarray(1, 2);
    const { buffers } = program.call('f', [
      secret(words),
      5,
      BigInt64Array.of(-2n),
      Buffer.from('a'),
      new Int16Array(),
    ]);
    expect(buffers).toStrictEqual([Int32Array.of(0), BigInt64Array.of(-2n), Uint8Array.of(97), new Int16Array()]);
    expect(words[0]).toBe(-1);
  });

  test('keeps its request, marks included, out of the way', () => {
    const run = program.call('same', [secret(u8(1))]);
    expect(run.request.args).toEqual([secret(u8(1))]);
    expect(Object.keys(run)).toEqual(['cpu', 'board', 'cycles', 'instructions', 'stackBytes', 'result', 'buffers']);
  });

  test('starts each time from the data as it was loaded', async () => {
    const counter = await load(
      { text: 'f: ldr r1, [r0]; adds r1, #1; str r1, [r0]; mov r0, r1; bx lr\n.data\nn: .word 6' },
      M3,
    );
    expect([1, 2].map(() => counter.call('f', [symbol('n')]).result)).toEqual([7, 7]);
  });

  test.each([
    [[1.5], /not an exact whole number/],
    [[2 ** 32], /does not fit in a 32-bit/],
    [[2n ** 64n], /does not fit in a 64-bit/],
    [[[1, 2]], /Argument 1 .* Int32Array.from/],
    [[1, new Float32Array(1)], /Argument 2 cannot be passed/],
    [[null], /Argument 1 cannot be passed/],
    [[secret('text')], /Argument 1 cannot be passed/],
    [7, /go in an array/],
  ])('refuses %o', (args, message) => {
    expect(() => program.call('same', args)).toThrow(message);
  });

  test('reads a narrow result from where the AVR leaves it', async () => {
    const avr = await load({ text: 'same: ret' }, { cpu: 'avr' });
    expect(avr.call('same', [i16(-300)], { returns: 'i16' })).toMatchObject({ value: -300, result: 0xfed40000 });
    expect(avr.call('same', [u8(200)], { returns: 'i8' }).value).toBe(-56);
    expect(avr.call('same', [-5n], { returns: 'i64' }).value).toBe(-5n);
  });
});

test.each(BOARDS)('what we link for the $title says so', async (board) => {
  const { bytes } = await load({ text: 'nop' }, { board: board.name });
  expect((await load({ bytes })).board).toBe(board);
});

describe('a symbol', async () => {
  const text = `.global pq_ntt_forward
    pq_ntt_forward: sum.constprop.0: twin: b absent
    .equ Q, 3329
    .section .unflagged; lost: nop
    .data; .type zetas, %object; zetas: .word 1`;
  const program = await load({ name: 'a.S', text }, { ...M3, link: [{ text: 'twin: nop' }] });

  test.each([
    ['pq_ntt_foward', /a.S has no symbol "pq_ntt_foward"; did you mean `pq_ntt_forward`/],
    ['NTT', /It has pq_ntt_forward/],
    ['keccak', /global functions are pq_ntt_forward/],
    ['sum', /made it into sum.constprop.0/],
    ['twin', /local to 2 different files/],
    ['absent', /uses "absent" but does not define it/],
    ['Q', /the constant 0xd01/],
    ['lost', /\.unflagged, which is never loaded/],
    ['zetas', /is data in the section \.data.*sym:zetas/],
  ])('%s cannot be called', (name, message) => {
    expect(() => program.call(name)).toThrow(message);
  });
});

describe('an undefined symbol faults only when reached', () => {
  const ARM_USES = [
    'bl missing',
    'b missing',
    'cmp r0, r0; beq.w missing',
    'ldr r0, =missing; blx r0',
    'ldr r0, =missing; ldr r0, [r0, #4000]',
    'ldr r0, =missing; strb r0, [r0, #-4]',
    'movw r0, #:lower16:missing+2; movt r0, #:upper16:missing+2; ldm r0, {r1, r2}',
  ];
  const pointer = (modifier = '') => `ldi r30, lo8(${modifier}(missing)) $ ldi r31, hi8(${modifier}(missing))`;
  const AVR_USES = [
    'call missing',
    'jmp missing',
    'rcall missing',
    'rjmp missing $ .skip 5000',
    'lds r0, missing',
    'sts missing+1000, r0',
    `${pointer()} $ ldd r0, Z+63`,
    `${pointer()} $ lpm`,
    `${pointer('gs')} $ icall`,
  ];
  const around = {
    arm: (use) => `fine: ldr r1, =other; bx lr; bl another\nf: ${use}\n.ltorg`,
    avr: (use) => `fine: ldi r30, lo8(other) $ ret $ call another\nf: ${use}`,
  };

  test.each([
    ...['stm32f207', 'mps2-an386'].flatMap((board) => ARM_USES.map((use) => [board, use, around.arm(use)])),
    ...['atmega1284p', 'atmega328p', 'atmega2560'].flatMap((board) =>
      AVR_USES.map((use) => [board, use, around.avr(use)]),
    ),
  ])('on the %s by %s', async (board, _, text) => {
    const program = await load({ text }, { board });
    expect(program.call('fine').instructions).toBe(2);
    expect(await thrownBy(() => program.call('f'))).toMatchObject({
      kind: 'undefined-symbol',
      message: expect.stringMatching(/"missing".*--link/),
      location: { line: 2 },
    });
  });

  test.each([
    'memcpy',
    '__aeabi_uldivmod',
    '__gnu_thumb1_case_uqi',
    '__mulsi3',
    '__udivmodhi4',
    '__tablejump2__',
    '__adddi3_s8',
  ])('%s comes with a command', async (name) => {
    const program = await load({ name: "it's.S", text: `f: call ${name}` }, { cpu: 'avr' });
    expect(() => program.call('f')).toThrow(
      String.raw`avr-gcc -mmcu=atmega1284p -nostartfiles 'it'\''s.S' -o program.elf`,
    );
  });

  test('one that another file keeps to itself is explained', async () => {
    const program = await load({ text: 'f: b g' }, { ...M3, link: [{ text: 'g: bx lr' }] });
    expect(() => program.call('f')).toThrow(/local symbol: mark it \.global/);
  });

  test('but a small operand cannot wait', async () => {
    await expect(load({ text: 'adiw r24, STEP' }, { cpu: 'avr' })).rejects.toThrow("'STEP' is not defined");
  });
});

describe('a file is told by its contents', async () => {
  const { bytes: elf } = await load({ text: 'f: bx lr' }, M3);

  test('whatever its name', async () => {
    for (const file of [
      { name: 'a.S', bytes: elf },
      { name: 'a.o', bytes: bytesOf('/*\nint f(void) {\n*/\nf: bx lr') },
    ]) {
      expect((await load(file, M3)).call('f').cycles).toBe(2);
    }
  });

  test.each([
    [
      { name: 'a.c', text: 'typedef int word;' },
      M3,
      /a.c is C source.*arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -O2 -c a.c/,
    ],
    [{ name: 'a.S', text: 'static int *f(int a)\n{ return 0; }' }, { cpu: 'avr' }, /is C source.*avr-gcc -mmcu/],
    [{ text: '/*\nint f(void) {\n*/\n.global f\nf: bxx lr' }, M3, /bxx/],
    [{ name: 'a.c', text: '' }, {}, /is C source/],
    [{ bytes: bytesOf('!<arch>\n') }, M3, /archive.*ar x/],
    [{ bytes: bytesOf(':100000000C9434000C943E00\r\n') }, M3, /Intel HEX/],
    [{ bytes: bytesOf('\x1f\x8b\b\0') }, M3, /compressed/],
    [{ bytes: bytesOf('\xff\xfen\0o\0p\0') }, M3, /UTF-16/],
    [{ bytes: bytesOf('\0\0\x02\x20') }, M3, /neither an ELF file nor text/],
    [{ name: 'a.elf', bytes: new Uint8Array() }, M3, /empty or truncated/],
    [{ bytes: elf.subarray(0, 100) }, M3, /truncated.*build or copy it again/],
    [{ bytes: new Uint8Array(2 ** 26 + 1) }, M3, /64 MiB/],
    [{ bytes: elf }, { cpu: 'avr' }, /holds Arm code.*--cpu cortex-m3/],
    [{ bytes: elf }, { link: [{ text: 'nop' }] }, /already linked/],
    [{ text: 'f: ldi r24, 1 ; one\nret' }, M3, /`ldi`.*\n.*AVR code: use --cpu avr/],
    [{ text: '.syntax unified\nf: smulbb r0, r0, r1' }, { cpu: 'avr' }, /`.syntax`.*\n.*Arm code/],
    [{ text: 'f: ldi r24, 1\nbx lr' }, M3, /^.*`ldi`.*$/],
    [{ text: 'nop' }, {}, /does not say which CPU/],
    [{ text: 'nop' }, { board: 'uno' }, /no board "uno"/],
    ['ntt.S', M3, /take paths, in Node/],
  ])('case %#', async (file, options, message) => {
    await expect(load(file, options)).rejects.toThrow(message);
  });
});
