// The host and the Node command get the same words, and must give the same answers.

import { execFileSync } from 'node:child_process';
import { readFileSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { firmwareSource } from '../../library/machine/firmware.testing.ts';
import { findBoard } from '../../library/machine/index.ts';
import { cli, file, folder } from '../../library/node/cli.testing.ts';
import { load } from '../../library/node/index.ts';
import { assembleWithGnu, bytesOf, linkWithGnu } from '../../scripts/oracles/gnu.ts';
import { HOST, wamr } from './host.testing.ts';

let fileCount = 0;
const saved = (bytes: Uint8Array) => file(`${fileCount++}.elf`, bytes);
const linked = async (text: string, board: string) => saved((await load({ text }, { board })).bytes);

/** GNU's files name no board, so one must be worked out. */
const linkedByGnu = (text: string, board: string, flags: string[] = []) => {
  const target = findBoard(undefined, board);
  return saved(bytesOf(linkWithGnu(target, [bytesOf(assembleWithGnu(target, { text }, { flags }))])));
};

const ARM_SOURCE = `.syntax unified; .thumb
  .global same, fifth, first_word, store, jump, spin, deep, missing, lost, wrong, wide, pair
  .type same, %function
  same: bx lr
  fifth: ldr r0, [sp]; bx lr
  first_word: ldr r0, [r0]; bx lr
  store: str r1, [r0]; bx lr
  pair: ldm r0!, {r1, r2}; bx lr
  jump: bx r0
  spin: adds r0, #1; b spin
  deep: push {r0-r7}; b deep
  missing: b.w nowhere
  lost: ldr r0, =no_table; ldr r0, [r0, #8]; bx lr
  wrong: udf #0
  wide: .inst.w 0xfb11f002
  hidden: bx lr
  .data
  table: .word 3329`;
const AVR_SOURCE = `.global same, first_byte, flash_byte, missing, lost
  .type same, @function
  first_byte: movw r30, r24 $ ld r24, Z $ ret
  flash_byte: movw r30, r24 $ lpm r24, Z $ ret
  same: ret
  missing: jmp nowhere
  lost: lds r24, no_table $ ret
  .data
  table: .byte 17`;
const ARM = await linked(ARM_SOURCE, 'stm32f207');
const AVR = await linked(AVR_SOURCE, 'atmega1284p');
const BYTES = file('a:b.bin', Uint8Array.of(1, 2, 0, 255));

/** Without the source line, and with no message unless it is asked for. */
function comparable({ status, out, err }, withMessage: boolean) {
  const { error, ...value } = JSON.parse(out);
  const message = withMessage ? error?.message.split('\n')[0] : typeof error?.message;
  const path = error?.address === undefined ? error?.file : undefined;
  return { status, err, value, kind: error?.kind, address: error?.address, path, message };
}

async function expectSameJson(words: string[], withMessage = true) {
  const [theirs, ours] = await Promise.all([wamr(...words, '--json'), cli(...words, '--json')]);
  expect(comparable(theirs, withMessage)).toEqual(comparable(ours, withMessage));
  return comparable(ours, withMessage);
}

/** A success must be the same to the last byte, in both forms. */
async function expectSameOutput(words: string[], status = 0) {
  for (const form of [words, ['--json', ...words]]) {
    const [theirs, ours] = await Promise.all([wamr(...form), cli(...form)]);
    expect(theirs).toEqual(ours);
    expect(ours.status).toBe(status);
  }
}

const wordsOf = (line: string) => line.split(' ').map((word) => word.replace('BYTES', BYTES));

describe('call', () => {
  test.each([
    'same -7 --returns i32',
    'same -0x10 --returns=u8',
    'same +0XFF secret:secret:u16:65535',
    'same i64:-9223372036854775808 --returns i64',
    'same u64:18446744073709551615 --returns u64',
    'fifth 1 i64:-2 u64:0x500000006',
    'fifth buf:1 2 3 4 buf:0 --buffers 0x20000101 --stack=0x20008000',
    'first_word sym:table',
    'same sym:same',
    'hidden file:BYTES hex:00Ff i16s:1,-2,65535 i32s:-8380417,+1 buf:3:-1 --as i16',
    'same buf:7:random buf:2048:mod8380417 buf:64:mod4294967296 buf:64:mod3000000000 --as i32',
    'same buf:1100:random buf:512:mod16:3329 buf:8:mod16:2 --seed 4294967295',
    'same buf:16:random --seed 0',
    'store 0x10000000 5 --ram 0x10000000:64',
    '--cpu CORTEX-M4 same -- -7',
    'same 1 --board Sam3x8e',
  ])('on Arm: %s', (line) => expectSameOutput(['call', ARM, ...wordsOf(line)]));

  test.each([
    'same i16:-3000 --returns i16',
    'same u8:200 --returns i8',
    'same i64:-2 --returns i64',
    'same 0x12345678',
    'same sym:same',
    'first_byte sym:table --returns u8',
    'first_byte hex:2a --board atmega328p',
  ])('on the AVR: %s', (line) => expectSameOutput(['call', AVR, ...wordsOf(line)]));

  test.each(
    `seven 1.5 4294967296 -2147483649 u8:256 u16:-1 i64: f32:1 0x buf:x buf:-1 buf:4000000000:random buf:4:256 buf:4:
    buf:4:+1 buf:4:zeros buf:6:mod3329 buf:4:mod0 buf:4:mod16:8380417 hex:abc hex:0x12 i16s:1,,2 i16s:1, i16s:70000
    file:nowhere secret: u64:18446744073709551616 hex:${'z'.repeat(50)}`.split(/\s+/),
  )('the argument %s is refused', async (word) => {
    expect((await expectSameJson(['call', ARM, 'same', '1', word])).status).toBe(2);
  });

  test('made-up arguments fare alike', async () => {
    const pieces = 'secret: buf: hex: i16s: i32s: u8: i16: u64: :random :mod :mod16: : , - + 0x 0 4 16 ff 255 65536';
    const word = fc.array(fc.constantFrom(...pieces.split(' ')), { minLength: 1, maxLength: 4 });
    for (const parts of fc.sample(word, { seed: 1, numRuns: 60 })) {
      await expectSameJson(['call', ARM, 'same', `secret:${parts.join('')}`]);
    }
  });

  test.each([
    [ARM, 'first_word 0x70000000', 1],
    [ARM, 'store 0x08000000 1', 1],
    [ARM, 'pair 0x20000001', 1],
    [ARM, 'jump 0x30000001', 1],
    [ARM, 'jump 0x08000000', 1],
    [ARM, 'spin --max-cycles 1000', 1],
    [ARM, 'deep', 1],
    [ARM, 'wrong', 1],
    [AVR, 'first_byte u16:0x1000 --board atmega328p', 1],
    [AVR, 'flash_byte u16:0x1000 --board atmega328p', 1],
    [ARM, 'same buf:4 --buffers 0x30000000', 2],
    [ARM, 'same buf:4 --buffers 0x20000000', 2],
    [ARM, 'same buf:100000 buf:100000', 2],
    [ARM, 'same --stack 4', 2],
    [ARM, 'same --returns f32', 2],
    [ARM, 'same --cpu z80', 2],
    [ARM, 'same --cpu avr', 2],
    [ARM, 'same --board uno', 2],
    [ARM, 'same --cpu cortex-m4 --board sam3x8e', 2],
    [AVR, 'same --cpu cortex-m3', 2],
    [AVR, 'same --board atmega2560', 2],
    [AVR, 'same --ram 0x8000:16', 2],
  ])('fails in the same words: %#', async (path, line, status) => {
    expect((await expectSameJson(['call', path, ...wordsOf(line)])).status).toBe(status);
  });

  test.each([
    [ARM, 'missing', 'undefined-symbol'],
    [ARM, 'lost', 'undefined-symbol'],
    [AVR, 'missing', 'undefined-symbol'],
    [AVR, 'lost', 'undefined-symbol'],
    [ARM, 'wide', 'missing-instruction'],
    [ARM, 'first_word 0x40000000', 'peripheral'],
    [ARM, 'sane', 'link'],
    [ARM, 'table', 'link'],
    [ARM, 'same sym:tabel', 'link'],
    ...'--max-cycles=0 --max-cycles=1e3 --max-cycles=9007199254740992 --buffers=0 --stack=0x100000000 --seed=-1 --seed=4294967296 --ram=5 --ram=1:2:3 --ram=4:0 --as=u8 --until=x --fast -x --cpu'
      .split(' ')
      .map((option) => [ARM, `same ${option}`, 'usage']),
  ])('fails with the same kind: %#', async (path, line, kind) => {
    expect((await expectSameJson(['call', path, ...wordsOf(line)], false)).kind).toBe(kind);
  });
});

test.each([
  [[]],
  [['jump']],
  [['call']],
  [['call', ARM]],
  [['exec']],
  [['exec', ARM, 'more']],
  [['exec', ARM, '--seed=1']],
])('an incomplete command line is bad usage: %#', async (words) => {
  expect((await expectSameJson(words, false)).kind).toBe('usage');
  expect(await wamr(...words)).toEqual({ status: 2, out: '', err: expect.stringMatching(/^error: /) });
});

describe('files', () => {
  const whole = readFileSync(ARM);

  test.each([
    ['is missing', () => `${folder}/none.elf`],
    ['is a folder', () => folder],
    ['is empty', () => saved(new Uint8Array())],
    ['is cut off in its header', () => saved(whole.subarray(0, 20))],
    ['is cut off later', () => saved(whole.subarray(0, whole.length - 30))],
    ["is a host's program", () => '/bin/sh'],
    ['is too large', () => ((path) => (truncateSync(path, 2 ** 26 + 1), path))(saved(whole))],
  ])('one that %s is refused', async (_, path) => {
    expect((await expectSameJson(['call', path(), 'same'], false)).status).toBe(2);
  });

  test('a damaged one never crashes the host', async () => {
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 8, maxLength: 30 });
    for (const changes of fc.sample(damage, { seed: 1, numRuns: 60 })) {
      const bytes = Uint8Array.from(whole);
      for (const [place, byte] of changes) bytes[place] = byte;
      const { status, out } = await wamr('call', saved(bytes), 'same', '--max-cycles=1000', '--json', '--interpret');
      expect([0, 1, 2]).toContain(status);
      expect(JSON.parse(out).error?.kind).not.toBe('runtime');
    }
  });

  test.each([
    [[file('source.S', ARM_SOURCE), 'same'], /is not an ELF file.*twiddle-lab assemble/],
    [[saved(bytesOf(assembleWithGnu('cortex-m3', { text: ARM_SOURCE }))), 'same'], /is an object file/],
    [[ARM, 'same', '--link', ARM], /--link is for sources/],
    [[ARM, 'same', '--profile'], /makes no profiles/],
  ])('what needs Node is refused by name: %#', async (words, message) => {
    expect(await wamr('call', ...words)).toEqual({ status: 2, out: '', err: expect.stringMatching(message) });
  });
});

describe('the board', () => {
  const THUMB = '.syntax unified; .thumb; .global f; f: bx lr';

  test.each([
    ['stm32f207', 'stm32f100', THUMB, []],
    ['stm32f407', 'stm32f407', THUMB, []],
    ['rp2040', 'rp2040', THUMB, []],
    ['stm32f207', 'mps2-an385', THUMB, []],
    ['atmega2560', 'atmega2560', '.global f $ f: ret', []],
    [undefined, 'stm32f207', THUMB, ['-mcpu=cortex-m33']],
    [undefined, 'stm32f207', '.global f; f: bx lr', ['-mcpu=cortex-a7', '-marm']],
  ])("of a call is %s for GNU's file %#", async (chosen, board, text, flags) => {
    expect((await expectSameJson(['call', linkedByGnu(text, board, flags), 'f'])).value.board).toBe(chosen);
  });

  test.each(['mps2-an385', 'mps2-an386', 'stm32f407'])('of firmware linked for %s is that one', async (board) => {
    const path = linkedByGnu(`.syntax unified; .thumb; ${firmwareSource('nop', {}, board)}\n`, board);
    expect((await expectSameJson(['exec', path])).value.board).toBe(board);
  });
});

describe('exec', () => {
  const saying = (bytes: Iterable<number>) => Array.from(bytes, (byte) => `say ${byte}`).join('\n');
  const printing = (text: string) => saying(Buffer.from(text));
  const exit = (status: number) => `movs r0, #0x20; adr r1, 1f; bkpt #0xab; .balign 4; 1: .word 0x20026, ${status}`;
  const firmware = (main: string) => linked(`.syntax unified; .thumb; ${firmwareSource(main)}\n`, 'mps2-an385');

  test.each([
    [printing('hi\n'), [], 0],
    ['nop', [], 0],
    [`${printing('é')}\n${exit(0)}`, [], 0],
    [exit(-3), [], 1],
    [printing('ok!'), ['--until', 'ok'], 0],
    [printing('ok!'), ['--until', 'never'], 1],
    [printing('\ufeff\x1b[2J\x9b\x7f\rA\t"\\\b\f\0\r\n\n\r😀'), [], 0],
  ])('prints the same: %#', async (main, options, status) => {
    await expectSameOutput(['exec', await firmware(main), ...options], status);
  });

  test('reads broken UTF-8 in the same way', async () => {
    const byte = fc.constantFrom(0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5);
    for (const seed of [1, 2, 3, 4]) {
      await expectSameOutput(['exec', await firmware(saying(fc.sample(byte, { seed, numRuns: 150 })))]);
    }
  });

  test('runs the AVR', async () => {
    await expectSameOutput(['exec', await linked(firmwareSource(printing('hi'), {}, 'atmega328p'), 'atmega328p')]);
  });

  test('keeps what was printed before a fault', async () => {
    const { status, value } = await expectSameJson(['exec', await firmware(`${printing('a')}\nudf #0`)]);
    expect([status, value.console]).toEqual([1, 'a']);
  });

  test.each([[[]], [['--until', '']]])('refuses in the same words: %j', async (options) => {
    expect((await expectSameJson(['exec', ARM, ...options])).status).toBe(2);
  });
});

test('a buffer of 16 MB takes far less than a gigabyte', () => {
  const words = ['call', ARM, 'same', 'buf:16000000', '--ram', '0x60000000:16000000', '--buffers', '0x60000000'];
  expect(String(execFileSync('bash', ['-c', 'ulimit -d 400000; "$0" "$@"', HOST, ...words]))).toContain(
    '16,000,000 in all',
  );
});
