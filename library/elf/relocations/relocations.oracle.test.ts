import { describe, expect, test } from 'vitest';
import type { Board } from '../../../emulator/boards.ts';
import { assembleWithGnu, bytesOf, linkWithGnu } from '../../../scripts/oracles/gnu.ts';
import { boardNamed, loadedImage } from '../fixtures.ts';
import { link, readObject } from '../index.ts';
import { applyRelocation } from './index.ts';
import { AVR_RELOCATIONS } from './avr.ts';
import { THUMB_RELOCATIONS } from './thumb.ts';

interface Case {
  /** Lines that give this type of relocation against `target`. */
  readonly lines: readonly string[];
  /** Values of the target for which every line links. */
  readonly values: readonly number[];
  /** Values that both linkers refuse in the first line. */
  readonly refused?: readonly number[];
  /** Values count from the line's address, rounded down to a multiple of this. Otherwise they count from 0. */
  readonly from?: number;
}

/** Every power of two from `low` up to `high`, so that each bit of a field is seen alone. */
function powers(low: number, high: number): number[] {
  return low > high ? [] : [low, ...powers(2 * low, high)];
}

/** Distances that fill an offset of `bitCount` bits, where the program counter leads by `lead`. */
function reach(bitCount: number, lead: number) {
  const limit = 2 ** (bitCount - 1);
  const offsets = [0, -limit, limit - 2, ...powers(2, limit / 2).flatMap((power) => [power, -power])];
  return { from: 1, values: offsets.map((offset) => offset + lead), refused: [lead - limit - 2, lead + limit] };
}

const forced = (type: string, line: string, addend = ''): string => `.reloc ., ${type}, target${addend}\n${line}`;
const WORDS = [0, 0xffffffff, 0x12345678, ...powers(1, 2 ** 31)];
const EVEN_ADDRESSES = [0, 0x1fffc, ...powers(2, 0x10000)];
const TWELVE_BITS = [0, 4095, -4095, ...powers(1, 2048).flatMap((power) => [power, -power])].map((each) => each + 4);
// GNU ld gives a long branch that is out of reach, or nearly so, a veneer.
const LONG = { from: 1, values: reach(25, 4).values.filter((distance) => Math.abs(distance) < 2 ** 24 - 8) };

const THUMB: Record<string, Case> = {
  R_ARM_NONE: { lines: [forced('R_ARM_NONE', 'nop')], values: [0x1234] },
  R_ARM_ABS32: { lines: ['.word target', '.word target - 0x12345'], values: WORDS },
  R_ARM_ABS16: { lines: ['.short target'], values: [0xffff, ...powers(1, 0x8000)], refused: [0x10000] },
  R_ARM_ABS8: { lines: ['.byte target'], values: [0xff, ...powers(1, 0x80)], refused: [0x100] },
  R_ARM_TARGET1: { lines: ['.word target(target1) + 8'], values: WORDS },
  R_ARM_REL32: { lines: ['.word target - .', '.word target - . - 6'], values: WORDS },
  R_ARM_PREL31: {
    lines: [forced('R_ARM_PREL31', '.word 0x80000010'), forced('R_ARM_PREL31', '.word 0x7ffffff0')],
    from: 1,
    values: [-0x1234, ...powers(1, 2 ** 29)],
  },
  R_ARM_THM_CALL: { lines: ['bl target', 'bl target + 0x1236', 'bl target - 0x456788'], ...LONG },
  R_ARM_THM_JUMP24: { lines: ['b.w target', 'b.w target + 0x456788'], ...LONG },
  R_ARM_THM_JUMP19: { lines: ['ble.w target'], from: 1, values: reach(21, 4).values },
  R_ARM_THM_JUMP11: { lines: ['b.n target'], ...reach(12, 4) },
  R_ARM_THM_JUMP8: { lines: ['ble.n target'], ...reach(9, 4) },
  R_ARM_THM_JUMP6: {
    lines: [forced('R_ARM_THM_JUMP6', '.inst.n 0xb905')],
    from: 1,
    values: [0, 62, ...powers(2, 32)],
    refused: [-2, 128],
  },
  R_ARM_THM_MOVW_ABS_NC: { lines: ['movw r9, #:lower16:target', 'movw r6, #:lower16:target - 0x1234'], values: WORDS },
  R_ARM_THM_MOVT_ABS: { lines: ['movt r9, #:upper16:target', 'movt r6, #:upper16:target - 0x1234'], values: WORDS },
  R_ARM_THM_PC8: {
    lines: [forced('R_ARM_THM_PC8', 'ldr.n r5, [pc, #1020]')],
    from: 4,
    values: [0, 1020, ...powers(4, 512)].map((offset) => offset + 4),
  },
  R_ARM_THM_PC12: {
    lines: [forced('R_ARM_THM_PC12', 'ldr.w r9, [pc, #-4]')],
    from: 4,
    values: TWELVE_BITS.filter((distance) => distance >= 4),
    refused: [4100, -4092],
  },
  R_ARM_THM_ALU_PREL_11_0: {
    lines: [forced('R_ARM_THM_ALU_PREL_11_0', 'subw r9, pc, #4')],
    from: 4,
    values: TWELVE_BITS,
    refused: [4100, -4092],
  },
};

const ldi = (operand: string, values: readonly number[]): Case => ({
  lines: [`ldi r21, ${operand}`, `subi r26, ${operand.replace('target', 'target + 2')}`],
  values,
});
const small = (line: string, highest: number): Case => ({
  lines: [line],
  values: [highest, ...powers(1, highest)],
  refused: [highest + 1],
});
const difference = (directive: string): Case => ({ lines: [`1: nop\n2: .data\n${directive} 2b - 1b`], values: [0] });
const FAR_ADDRESSES = [...EVEN_ADDRESSES, ...powers(0x20000, 0x400000)];

const AVR: Record<string, Case> = {
  R_AVR_NONE: { lines: [forced('R_AVR_NONE', 'ret')], values: [0x1234] },
  R_AVR_32: { lines: ['.long target', '.long target - 0x12345'], values: WORDS },
  R_AVR_32_PCREL: { lines: [forced('R_AVR_32_PCREL', '.long 0', ' + 6')], values: WORDS },
  R_AVR_16: { lines: ['.word target - 3', 'lds r5, target + 1'], values: [0x800123, ...powers(4, 0x10000)] },
  R_AVR_16_PM: { lines: ['.word pm(target)', '.word gs(target + 2)'], values: EVEN_ADDRESSES },
  R_AVR_8: small('.byte target', 255),
  R_AVR_8_LO8: { lines: ['.byte lo8(target + 1)'], values: WORDS },
  R_AVR_8_HI8: { lines: ['.byte hi8(target + 1)'], values: WORDS },
  R_AVR_8_HLO8: { lines: ['.byte hlo8(target + 1)'], values: WORDS },
  R_AVR_DIFF8: difference('.byte'),
  R_AVR_DIFF16: difference('.word'),
  R_AVR_DIFF32: difference('.long'),
  R_AVR_7_PCREL: { lines: ['brge target'], ...reach(8, 2) },
  R_AVR_13_PCREL: { lines: ['rjmp target', 'rcall target'], ...reach(13, 2) },
  R_AVR_CALL: { lines: ['call target', 'jmp target + 2'], values: FAR_ADDRESSES, refused: [1] },
  R_AVR_LDI: { lines: ['ldi r21, target - 129'], values: [384, 0x800100, ...powers(1, 256)], refused: [0, 385] },
  R_AVR_6: small('ldd r21, Y + target', 63),
  R_AVR_6_ADIW: small('sbiw r28, target', 63),
  R_AVR_PORT6: small('out target, r21', 63),
  R_AVR_PORT5: small('sbi target, 5', 31),
  R_AVR_LO8_LDI: ldi('lo8(target)', WORDS),
  R_AVR_HI8_LDI: ldi('hi8(target)', WORDS),
  R_AVR_HH8_LDI: ldi('hh8(target)', WORDS),
  R_AVR_MS8_LDI: ldi('hhi8(target)', WORDS),
  R_AVR_LO8_LDI_NEG: ldi('lo8(-(target))', WORDS),
  R_AVR_HI8_LDI_NEG: ldi('hi8(-(target))', WORDS),
  R_AVR_HH8_LDI_NEG: ldi('hh8(-(target))', WORDS),
  R_AVR_MS8_LDI_NEG: ldi('hhi8(-(target))', WORDS),
  R_AVR_LO8_LDI_PM: { ...ldi('pm_lo8(target)', FAR_ADDRESSES), refused: [1] },
  R_AVR_HI8_LDI_PM: ldi('pm_hi8(target)', FAR_ADDRESSES),
  R_AVR_HH8_LDI_PM: ldi('pm_hh8(target)', FAR_ADDRESSES),
  R_AVR_LO8_LDI_PM_NEG: { ...ldi('pm_lo8(-(target))', FAR_ADDRESSES), refused: [1] },
  R_AVR_HI8_LDI_PM_NEG: ldi('pm_hi8(-(target))', FAR_ADDRESSES),
  R_AVR_HH8_LDI_PM_NEG: ldi('pm_hh8(-(target))', FAR_ADDRESSES),
  R_AVR_LO8_LDI_GS: ldi('lo8(gs(target))', EVEN_ADDRESSES),
  R_AVR_HI8_LDI_GS: ldi('hi8(gs(target))', EVEN_ADDRESSES),
};

/** Not a multiple of four, so that lines fall on both halves of a word. */
const BYTES_PER_LINE = 6;
/** Leaves room to branch back without passing address 0. */
const FIRST_OFFSET = 4096;

/** One object that has each line for each value, and another that defines the targets. */
function assembleCase(board: Board, { lines, values, from }: Case): Uint8Array[] {
  const uses = [board.cpu === 'avr' ? '' : '.syntax unified\n.thumb'];
  const definitions: string[] = [];
  for (const value of values) {
    for (const line of lines) {
      const name = `t${definitions.length}`;
      const offset = FIRST_OFFSET + definitions.length * BYTES_PER_LINE;
      const origin = from ? board.flash.address + offset - (offset % from) : 0;
      uses.push(`.org ${offset}`, line.replaceAll(/\btarget\b/g, name));
      definitions.push(`.global ${name}\n${name} = ${origin + value}`);
    }
  }
  return [uses, definitions].map((source) => bytesOf(assembleWithGnu(board, { text: `${source.join('\n')}\n` })));
}

describe.each([
  { board: boardNamed('stm32f207'), cases: THUMB, table: THUMB_RELOCATIONS },
  { board: boardNamed('atmega2560'), cases: AVR, table: AVR_RELOCATIONS },
])('on the $board.title', ({ board, cases, table }) => {
  const read = (files: Uint8Array[]) => files.map((file) => readObject(file, 'case.o'));

  test('every relocation has a case', () => {
    expect(Object.keys(cases).sort()).toEqual(Object.keys(table).sort());
  });

  test.each(Object.entries(cases))('%s agrees with GNU ld', (type, testCase) => {
    const files = assembleCase(board, testCase);
    const objects = read(files);
    const loaded = objects[0]!.sections.filter(({ kind }) => kind !== 'info');
    const types = loaded.flatMap(({ relocations }) => relocations.map((relocation) => relocation.type));
    expect(types).toEqual(Array(testCase.lines.length * testCase.values.length).fill(type));
    expect(loadedImage(link(objects, { board }))).toEqual(loadedImage(bytesOf(linkWithGnu(board, files))));

    for (const value of testCase.refused ?? []) {
      const misfit = assembleCase(board, { ...testCase, lines: testCase.lines.slice(0, 1), values: [value] });
      expect(linkWithGnu(board, misfit).messages, `GNU ld on ${value}`).toMatch(/truncated|out of range/);
      expect(() => link(read(misfit), { board }), `ours on ${value}`).toThrow(/'t0' is .* would fit/);
    }
  });
});

// GNU ld 2.40 refuses these offsets although they fit, so GNU's assembler is the judge.
test.each([
  { type: 'R_ARM_THM_JUMP6', line: (offset: number) => `cbnz r5, . + ${4 + offset}`, first: 2, offsets: [64, 126] },
  {
    type: 'R_ARM_THM_PC12',
    line: (offset: number) => `ldr.w r9, [pc, #${offset}]`,
    first: 4095,
    offsets: [-4095, ...powers(1, 2048).map((power) => -power)],
  },
])('$type encodes the rest of its range as GNU as does', ({ type, line, first, offsets }) => {
  const encode = (offset: number) => {
    const file = bytesOf(assembleWithGnu('cortex-m3', { text: `.syntax unified; .thumb; ${line(offset)}\n` }));
    return readObject(file, 'line.o').sections[0]!.bytes;
  };
  for (const offset of offsets) {
    const bytes = encode(first);
    applyRelocation(bytes, { type, offset: 0, address: 0, target: { name: 'label', address: 4 + offset }, addend: -4 });
    expect(bytes).toEqual(encode(offset));
  }
});
