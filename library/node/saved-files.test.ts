// Files as people really save them must give the same results as clean ones, through every command that reads any.

import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readAnnotations } from '../assembler/index.ts';
import { readElf } from '../elf/index.ts';
import { file, folder, json } from './cli.testing.ts';

type Save = (text: string) => string | Uint8Array;

const THUMB = {
  cpu: 'cortex-m3',
  'macros.inc': `.macro bump reg @ NOTE
    adds \\reg, \\reg, #0x1f /* NOTE */
    .endm`,
  'limits.h': '#define STEP \\\n 0xab // NOTE',
  'main.S': `#include "limits.h"
    .include "macros.inc"
    .syntax unified
    .word 0x20001ff0, start
    .thumb_func
    start: bl f
    1: b 1b
    sum .req r0
    @: in a: i32 = r0 within 0 .. 0xff secret @ NOTE
    f: bump sum @: let b: i32 = sum within 0 .. 0x1f
    adds sum, #STEP
    b.w g`,
  'linked.s': '.global g\n g: udiv r0, r0, r0 @ NOTE\n bx lr',
  'mine.S': '.include "macros.inc"\n .global dilithium_modmul\n dilithium_modmul: bump r0\n bx lr',
};

const AVR = {
  cpu: 'avr',
  'macros.inc': `.macro bump reg ; NOTE
    subi \\reg, lo8(-0x1f) /* NOTE */
    .endm`,
  'limits.h': '#define STEP \\\n 0xab // NOTE',
  'main.S': `#include "limits.h"
    .include "macros.inc"
    jmp start
    start: call f
    1: rjmp 1b
    ;: in a: u8 = r22 within 0 .. 0xff secret ; NOTE
    f: bump r22 ;: let b: u8 = r22 within 0 .. 0x1f
    ldi r23, STEP
    jmp g`,
  'linked.s': '.global g\n g: sbrc r22, 0 ; NOTE\n movw r24, r22\n ret',
  'mine.S': '.include "macros.inc"\n .global dilithium_modmul\n dilithium_modmul: bump r22\n ret',
};

/** Directives, hexadecimal numbers, registers, mnemonics and macros. Symbols and file names keep their case. */
const CASELESS =
  /(?<!\w)\.\w+|\b(0x\w+|r\d+|lr|lo8|b\.w|b(?= 1b)|adds|bl|bx|udiv|subi|r?jmp|call|ldi|sbrc|movw|ret|(?<!macro )bump|sum)\b/g;

const withNotes = (text: string, note: string) => text.replaceAll('NOTE', note);

const FORMS: Record<string, Save> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text) => `\ufeff${text}`,
  tabs: (text) => text.replaceAll(' ', '\t'),
  'accents in UTF-8': (text) => withNotes(text, 'déjà vu, ζ → “Größe” é'),
  'accents in Windows-1252': (text) => Buffer.from(withNotes(text, 'déjà vu, \x93Größe\x94 \x85 é'), 'latin1'),
  'upper case': (text) => text.replace(CASELESS, (word) => word.toUpperCase()),
};

const asUtf16: Save = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** The folder's name has spaces and an accent. */
function saveAll({ cpu, ...texts }: typeof THUMB, save: Save) {
  mkdirSync(join(folder, cpu), { recursive: true });
  const paths = Object.entries(texts).map(([name, text]) => [name, file(join(cpu, name), save(`${text}\n`))]);
  return Object.fromEntries(paths);
}

async function resultsOf(sample: typeof THUMB, save: Save) {
  const { 'main.S': main, 'linked.s': linked, 'mine.S': mine } = saveAll(sample, save);
  const [cpu, link] = [`--cpu=${sample.cpu}`, `--link=${linked}`];
  const input = file('input.json', save('{\n "a": 1234,\n "b": -7\n}\n'));
  const output = join(folder, 'out put.elf');
  return {
    call: await json('call', main, 'f', '5', link, cpu),
    check: await json('check', main, 'f', '5', link, cpu),
    exec: await json('exec', main, link, cpu),
    run: await json('run', 'dilithium/modmul', '--replace', mine, '--input', input, cpu),
    assemble: await json('assemble', main, linked, '-o', output, cpu),
    elf: readFileSync(output),
  };
}

describe.each([THUMB, AVR])('for $cpu', async (sample) => {
  const clean = await resultsOf(sample, (text) => text);

  test('the clean files reach every feature', () => {
    expect(clean.call.value.result).toBe(sample === AVR ? 0xab24 : 1);
    expect(clean.check.value.findings.map(({ kind }) => kind)).toEqual(['range', expect.stringMatching(/^secret/)]);
    expect(clean.exec.value.stop).toBe('halted');
    expect(clean.run.value).toMatchObject({
      inputs: { a: 1234, b: -7 },
      replacements: [{ symbol: 'dilithium_modmul' }],
    });
    expect(readAnnotations(readElf(clean.elf, 'clean'))).toHaveLength(2);
  });

  test.each(Object.entries(FORMS))('files with %s give the same', async (_, save) => {
    expect(await resultsOf(sample, save)).toEqual(clean);
  });

  test.each(['main.S', 'linked.s', 'macros.inc', 'limits.h'])('%s in UTF-16 is named as the cause', async (name) => {
    const paths = saveAll(sample, (text) => text);
    file(join(sample.cpu, name), asUtf16(sample[name]));
    const { value } = await json('call', paths['main.S'], 'f', '--link', paths['linked.s'], '--cpu', sample.cpu);
    expect(value.error.message).toContain(`${name} is text in UTF-16`);
  });
});

const runKeccak = (input: string | Uint8Array) =>
  json('run', 'keccak/permute/baseline', '--cpu', 'avr', '--input', file('state.json', input));
const stateOf = (byte: string) => `{"state": "${byte.repeat(200)}"}`;

test('the hexadecimal digits of an input may be in upper case', async () => {
  expect((await runKeccak(stateOf('AF'))).value).toMatchObject({ correct: true, inputs: JSON.parse(stateOf('af')) });
});

test('an input in UTF-16 is named as the cause', async () => {
  expect((await runKeccak(asUtf16(stateOf('00')))).value.error.message).toContain('state.json is text in UTF-16');
});
