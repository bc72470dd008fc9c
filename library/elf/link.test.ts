import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boardNamed, sketchObject } from './fixtures.ts';
import { COMMON_SECTION, link, readElf, type LinkOptions, type ObjectFile } from './index.ts';

const FLASH = 0x08000000;
const RAM = 0x20000000;

function linked(objects: ObjectFile[], options: Partial<LinkOptions> = {}) {
  const elf = readElf(link(objects, { board: boardNamed('stm32f207'), ...options }), 'linked.elf');
  const addresses = Object.fromEntries(elf.symbols.map(({ name, address }) => [name, address]));
  const wordsOf = (name: string) => [
    ...new Uint32Array(elf.sections.find((section) => section.name === name)!.bytes.slice().buffer),
  ];
  return { ...elf, addresses, wordsOf };
}

describe('placement', () => {
  const everyKind = [
    { name: '.bss', kind: 'zeroed', alignment: 8, size: 16, defines: { zeroed: {} } },
    { name: '.rodata', kind: 'constants', size: 3, defines: { constants: {} } },
    { name: '.data', kind: 'data', size: 2, defines: { data: {} } },
    { name: '.text', size: 6, defines: { code: {} } },
    { name: '.progmem.data', kind: 'constants', size: 3, defines: { progmem: {} } },
  ] as const;

  test('on Arm, constants follow code, and the image of the data follows them', () => {
    const { addresses, segments } = linked([sketchObject('a.o', everyKind)]);
    expect(addresses).toEqual({ code: FLASH, constants: FLASH + 6, progmem: FLASH + 9, data: RAM, zeroed: RAM + 8 });
    expect(segments[2]).toMatchObject({ address: RAM, loadAddress: FLASH + 12, size: 2 });
    expect(segments[3]).toMatchObject({ address: RAM + 8, size: 16, bytes: new Uint8Array() });
  });

  test('on AVR, tables in flash come first, and other constants are data', () => {
    const board = boardNamed('atmega328p');
    const { addresses, segments, flags } = linked([sketchObject('a.o', everyKind, 'avr')], { board });
    expect(addresses).toEqual({ progmem: 0, code: 4, data: 0x800100, constants: 0x800102, zeroed: 0x800108 });
    expect(segments[1]).toMatchObject({ address: 0x800100, loadAddress: 10, size: 5 });
    expect(flags).toBe(5);
  });

  test.each([
    ['zeroed', 32 * 1024, 'the program needs 32769 bytes of RAM, but the STM32F100 has 32768'],
    ['code', 512 * 1024, 'the program needs 524292 bytes of flash, but the STM32F100 has 524288'],
  ] as const)('%s may fill the board, and no more', (kind, size, message) => {
    const linkSize = (bytes: number) => () =>
      linked([sketchObject('a.o', [{ kind, size: bytes }])], { board: boardNamed('stm32f100') });
    expect(linkSize(size)).not.toThrow();
    expect(linkSize(size + 1)).toThrow(message);
  });

  test('any sections and symbols can be read back, aligned and in order', () => {
    const sketch = fc.record({
      kind: fc.constantFrom('code', 'constants', 'data', 'info'),
      name: fc.constantFrom('.a', '.b', '.ζ'),
      alignment: fc.constantFrom(1, 2, 4, 64),
      bytes: fc.uint8Array({ minLength: 1 }),
      binding: fc.constantFrom('local', 'global', 'weak'),
    });
    const property = fc.property(fc.array(sketch), (sketches) => {
      const { sections, symbols } = linked(
        sketches.map((each, index) =>
          sketchObject('a.o', [{ ...each, defines: { [`ω${index}`]: { binding: each.binding, size: index } } }]),
        ),
      );
      const ends = new Map<number, number>();
      sketches.forEach(({ alignment, bytes, binding }, index) => {
        const symbol = symbols.find(({ name }) => name === `ω${index}`)!;
        const section = sections[symbol.section];
        const start = symbol.address - section.address;
        expect(symbol).toMatchObject({ binding, size: index });
        expect(symbol.address % alignment).toBe(0);
        expect(start).toBeGreaterThanOrEqual(ends.get(symbol.section) ?? 0);
        expect(section.bytes.slice(start, start + bytes.length)).toEqual(bytes);
        ends.set(symbol.section, start + bytes.length);
      });
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('symbols', () => {
  const caller = sketchObject('caller.o', [{ defines: { main: {} }, words: ['f'] }]);
  const defining = (path: string, binding: 'local' | 'global' | 'weak') =>
    sketchObject(path, [{ defines: { f: { binding } } }]);

  test.each([
    ['weak', 'global', FLASH + 8],
    ['global', 'weak', FLASH + 4],
    ['weak', 'weak', FLASH + 4],
    ['local', 'global', FLASH + 8],
  ] as const)('between a %s and a %s definition, the right one is used', (first, second, address) => {
    expect(linked([caller, defining('a.o', first), defining('b.o', second)]).wordsOf('.text')[0]).toBe(address);
  });

  test('a replacement wins, even within the file of the original', () => {
    const original = sketchObject('a.o', [{ defines: { main: {} }, words: ['f'] }, { defines: { f: {}, old: {} } }]);
    const replacements = [defining('mine.o', 'global')];
    expect(linked([original], { replacements }).wordsOf('.text')[0]).toBe(FLASH + 8);
    expect(linked([original], { replacements, roots: ['main'] }).addresses).toEqual({ main: FLASH, f: FLASH + 4 });
  });

  test('a weak replacement yields to a strong original', () => {
    const replacements = [defining('mine.o', 'weak')];
    expect(linked([caller, defining('a.o', 'global')], { replacements }).addresses.f).toBe(FLASH + 4);
  });

  test('common symbols share the largest space, unless one is defined', () => {
    const commons = [4, 12, 8].map((size) =>
      sketchObject('a.o', [{ name: COMMON_SECTION, kind: 'zeroed', size, defines: { f: { size } } }]),
    );
    expect(linked(commons).segments).toMatchObject([{ address: RAM, size: 12 }]);
    expect(linked([...commons, defining('b.o', 'global')]).segments).toMatchObject([{ address: FLASH }]);
  });

  test('a weak symbol that nothing defines is 0', () => {
    const defines = { f: { binding: 'weak', section: 'undefined' } } as const;
    const object = sketchObject('a.o', [{ defines, words: ['f'], bytes: Uint8Array.of(1, 2, 3, 4) }]);
    expect(linked([object]).wordsOf('.text')).toEqual([0]);
  });

  test('the Thumb bit is in pointers and the entry point, but not in addresses', () => {
    const defines = { f: { type: 'function', value: 5 }, label: { value: 2 } } as const;
    const elf = linked([sketchObject('a.o', [{ defines, words: ['f', 'label'] }])], { roots: ['f'] });
    expect([elf.entry, ...elf.wordsOf('.text'), elf.addresses.f]).toEqual([FLASH + 5, FLASH + 5, FLASH + 2, FLASH + 4]);
  });

  test.each([
    [[caller], {}, "'f' is not defined (caller.o, R_ARM_ABS32 at .text+0x0)"],
    [[caller, defining('a.o', 'local')], {}, "'f' is local to a.o; add '.global f' there (caller.o"],
    [[defining('a.o', 'global'), defining('b.o', 'global')], {}, "'f' is defined in both a.o and b.o"],
    [[caller], { roots: ['mian'] }, "'mian' is not defined"],
    [[caller], { board: boardNamed('atmega328p') }, 'caller.o holds Arm code, which the ATmega328P cannot run'],
    [[caller, sketchObject('a.o', [{ name: '.x', kind: 'info', defines: { f: {} } }])], {}, '.x is used but never'],
  ])('refusal %#: $2', (objects, options, message) => {
    expect(() => linked(objects, options)).toThrow(
      expect.objectContaining({ kind: 'link', message: expect.stringContaining(message) }),
    );
  });
});

describe('with roots', () => {
  const objects = [
    sketchObject('a.o', [
      { defines: { dead: {} }, words: ['missing'] },
      { defines: { main: {} }, words: ['table'] },
      { name: '.map', kind: 'info', words: ['main', 'dead', 'missing'] },
    ]),
    sketchObject('b.o', [
      { kind: 'data', defines: { table: {} }, words: ['main'] },
      { name: '.map', kind: 'info', alignment: 16, words: ['table'] },
    ]),
  ];

  test('only what they reach is kept, and only that needs its symbols defined', () => {
    expect(linked(objects, { roots: ['main'] }).addresses).toEqual({ main: FLASH, table: RAM });
    expect(() => linked(objects)).toThrow("'missing' is not defined");
  });

  test('info sections are joined but not loaded, and mark what was dropped', () => {
    const { wordsOf, segments } = linked(objects, { roots: ['main'] });
    expect(wordsOf('.map')).toEqual([FLASH, 0xffffffff, 0xffffffff, 0, RAM]);
    expect(segments.map(({ address }) => address)).toEqual([FLASH, RAM]);
  });
});

test('a wild alignment is refused before anything is allocated', () => {
  const sketch = { kind: 'info', alignment: 2 ** 31 } as const;
  expect(() => linked([sketchObject('a.o', [sketch, sketch])])).toThrow('2147483652 bytes of debugging information');
});
