import { describe, expect, test } from 'vitest';
import {
  buildC,
  buildsFor,
  C_CALLS,
  C_FILES,
  COMPILERS,
  hostResults,
  output,
} from '../../scripts/oracles/compiled-c.ts';
import { BOARDS, compilerFor, CPUS, findBoard, i16, integer, load, symbol } from '../index.ts';

const DEFAULT_BOARDS = Object.keys(CPUS).map((cpu) => findBoard(cpu));
const HOST_RESULTS = hostResults();

const resultsOf = (program) =>
  C_CALLS.map(({ symbol, args, returns }) => {
    const typed = args.map(([type, value]) => integer(type, value));
    return String(program.call(symbol, typed, { returns }).value);
  });

describe.each([...DEFAULT_BOARDS, findBoard('avr', 'atmega2560')])('on the $title', (board) => {
  test.each(buildsFor(board))(
    "$compiler $level gives the host's results, and names its CPU",
    async ({ compiler, level }) => {
      const built = buildC(board, C_FILES, { compiler, flags: [level, '-ffunction-sections'] });
      for (const bytes of [built.linked(), built.withHelpers()]) {
        const program = await load({ bytes });
        expect(program.board).toBe(board);
        expect(resultsOf(program)).toEqual(HOST_RESULTS);
      }
    },
  );

  test('a missing helper is named, with a command that supplies it', async () => {
    const source = 'long long third(long long a, long long b) { return a / b; } long same(long a) { return a; }';
    const [bytes] = buildC(board, { 'a.c': source }, { flags: ['-Os'] }).objects;
    const program = await load({ name: 'a.o', bytes });
    expect(program.call('same', [7]).result).toBe(7);
    const { kind, message } = await Promise.resolve()
      .then(() => program.call('third', [-21n, 3n]))
      .catch((error) => error);
    expect([kind, message]).toEqual(['undefined-symbol', expect.stringMatching(/"__(aeabi_ldivmod|divdi3)"/)]);
    const command = /use that: (.*) -o program\.elf/.exec(message)[1].split(' ');
    const linked = await load({ bytes: output({ 'a.o': bytes }, command) });
    expect(linked.call('third', [-21n, 3n], { returns: 'i64' }).value).toBe(-7n);
  });

  test("a symbol's address is the pointer that C expects", async () => {
    const source =
      'short base = 40; short two(void) { return 2; } short add(short* p, short (*f)(void)) { return *p + f(); }';
    const program = await load({ bytes: buildC(board, { 'a.c': source }).linked() });
    expect(program.call('add', [symbol('base'), symbol('two')], { returns: 'i16' }).value).toBe(42);
  });
});

describe.each(DEFAULT_BOARDS)('sections of any name are loaded on the $title', (board) => {
  const isAvr = board.cpu === 'avr';
  const SOURCE = `
    #define IN(name) __attribute__((section(name), noinline))
    IN(".factors") const volatile short factors[] = {13, 256};
    IN(".state") volatile short state = 1;
    IN(".kernel") short kernel(short index) { return factors[index] * factors[1] + state++; }
    IN("no_dot") short other(short index) { return kernel(index); }
    short outer(short index) { return other(index); }`;
  const [flash, ram] = [board.flash.address, board.ram.address + (isAvr ? 0x800000 : 0)];
  const starts = { '.kernel': flash + 0x4000, no_dot: flash + 0x9000, '.factors': ram + 0x400, '.state': ram + 0x800 };
  const linkFlags = Object.entries(starts).map(([name, address]) => `--section-start=${name}=${address.toString(16)}`);

  test.each(COMPILERS)('from %s, linked far apart or not at all', async (compiler) => {
    const built = buildC(board, { 'a.c': SOURCE }, { compiler, flags: ['-O1'], linkFlags });
    const [linked, object] = await Promise.all([built.linked(), built.objects[0]].map((bytes) => load({ bytes })));
    expect(linked.addressOf('kernel')).toBe(starts['.kernel']);
    for (const program of [linked, object]) {
      for (const name of ['outer', 'kernel']) expect(program.call(name, [i16(0)], { returns: 'i16' }).value).toBe(3329);
    }
  });

  test.skipIf(isAvr)('code that is copied to RAM runs there', async () => {
    const source = '__attribute__((section(".data.fast"))) int fast(void) { return 3329; }';
    const program = await load({ bytes: buildC(board, { 'a.c': source }).linked() });
    expect([program.addressOf('fast'), program.call('fast').result]).toEqual([board.ram.address, 3329]);
  });

  test.runIf(isAvr)('beside those for the EEPROM and fuses, which no instruction addresses', async () => {
    const source = `#include <avr/io.h>
      FUSES = {1, 2, 3}; __attribute__((section(".eeprom"))) char saved = 1; long main(void) { return 3329; }`;
    const bytes = output({ 'a.c': source }, [...compilerFor(board).split(' '), 'a.c']);
    expect((await load({ bytes })).call('main').result).toBe(3329);
  });
});

describe('what real tools make', () => {
  const MAIN = { 'a.c': 'int main(void) { return 0; }' };
  const M3 = 'arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb';
  const made = (command) => ({ name: 'file', bytes: output(MAIN, [...command.split(' '), 'a.c']) });

  test.each(BOARDS.filter(({ cpu }) => cpu === 'avr'))("avr-libc's start-up code names the $title", async (board) => {
    expect((await load(made(compilerFor(board)))).board).toBe(board);
  });

  test.each([
    [`${M3} -flto -c`, {}, /no machine code; compile it without -flto/],
    ['avr-gcc -mmcu=atmega328p -flto -c', {}, /no machine code; compile it without -flto/],
    ['clang --target=thumbv7m-none-eabi -flto -c', {}, /LLVM bitcode.*without -flto/],
    ['cc', {}, /64-bit ELF file.*arm-none-eabi-gcc/],
    ['clang --target=i386-linux -c', {}, /is for x86/],
    ['clang --target=arm64-apple-macos -c', {}, /macOS binary/],
    ['clang --target=x86_64-windows -c', {}, /Windows binary/],
    ['arm-none-eabi-gcc -c', { cpu: 'cortex-m3' }, /Arm-state code.*-mthumb/],
    [`${M3} -mbig-endian -c`, {}, /big-endian/],
    [`${M3} -c`, { cpu: 'avr' }, /wrong architecture.*--cpu cortex-m3/],
    ['arm-none-eabi-gcc -mcpu=cortex-m33 -c', {}, /Armv8-M, which is not emulated/],
    ['arm-none-eabi-gcc -mcpu=cortex-m7 -mfloat-abi=hard -c', {}, /cortex-m7, which is not emulated/],
    ['clang --target=arm-none-eabi -mcpu=cortex-m0 -c', {}, /cortex-m0, which is not emulated/],
    ['avr-gcc -mmcu=atxmega128a1', {}, /XMEGA/],
    ['avr-gcc -mmcu=atmega2560', { board: 'atmega1284p' }, /avr6.*--board atmega2560/],
    ['avr-gcc -mmcu=atmega328p -c', { board: 'atmega2560' }, /avr5.*-mmcu=atmega2560/],
    ['avr-gcc -mmcu=atmega328p -s', {}, /stripped/],
    [`${M3} -E`, { cpu: 'cortex-m3' }, /is C source.*-x c file/],
  ])('%s is refused with %j', async (command, options, message) => {
    await expect(load(made(command), options).then((program) => program.call('main'))).rejects.toThrow(message);
  });
});
