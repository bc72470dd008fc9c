// The checkers on what compilers really emit.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildC, buildsFor, C_CALLS, C_FILES } from '../../scripts/oracles/compiled-c.ts';
import { check, CPUS, describeFinding, findBoard, integer, load, secret, u16 } from '../index.ts';

const ANNOTATIONS = join(import.meta.dirname, '../../native/c/annotations.h');

const SOURCE = `
  #include <stdint.h>
  struct padded { uint8_t tag; uint32_t word; uint16_t low : 3, high : 9; };
  #define APART __attribute__((noinline))

  APART void choose(uint8_t* to, const uint8_t* from, uint8_t mask) {
    for (unsigned i = 0; i < 16; i++) to[i] ^= mask & (to[i] ^ from[i]);
  }
  APART uint8_t differs(const uint8_t* a, const uint8_t* b) {
    uint8_t all = 0;
    for (unsigned i = 0; i < 16; i++) all |= a[i] ^ b[i];
    return all;
  }
  void mix(uint8_t* a, uint8_t* b) {
    uint8_t local[16];
    for (unsigned i = 0; i < 16; i++) local[i] = a[15 - i] + b[i];
    choose(a, local, differs(a, b));
  }
  APART void fill(struct padded* each, uint8_t seed) { each->tag = seed; each->word = seed; each->low = 1; each->high = seed; }
  APART uint16_t weigh(struct padded each) { return each.low == 1 ? each.tag + each.high : 0; }
  void structs(uint8_t* a, uint8_t* b) {
    struct padded one, other;
    fill(&one, a[0]);
    other = one;
    b[0] = weigh(other);
  }
  APART void set(volatile uint8_t* byte) { *byte = 1; }
  void small_frame(void) { volatile uint8_t bytes[6]; set(bytes); }
  APART uint8_t depth(uint8_t n) { volatile uint8_t own = n; return n ? depth(n - 1) + own : 0; }
  void recursive(uint8_t* a, uint8_t* b) { b[0] = a[0] + depth(5); }

  void overrun(uint8_t* a, uint8_t* b) { for (volatile unsigned i = 0; i <= 16; i++) a[i] = b[i % 16]; }
  void unset(uint8_t* a, uint8_t* b) { volatile uint8_t bytes[40]; set(bytes); a[0] = b[0] + bytes[2]; }
  void look_up(uint8_t* a, uint8_t* b) { b[0] = b[a[0] & 15]; }`;

const kindsOf = async (run) => [...new Set((await check(run)).findings.map(({ kind }) => kind))];

describe.each(Object.keys(CPUS).map((cpu) => findBoard(cpu)))('on the $title', (board) => {
  test.each(buildsFor(board))(
    '$compiler $level is blamed for its faults and nothing else',
    async ({ compiler, level }) => {
      const build = { compiler, flags: [level, '-g', '-w'] };
      const workload = await load({ bytes: buildC(board, C_FILES, build).linked() });
      const own = await load({ bytes: buildC(board, { 'a.c': SOURCE }, build).linked() });
      const call = (symbol) => own.call(symbol, [secret(new Uint8Array(16).fill(3)), new Uint8Array(16)]);
      const runs = [
        ...C_CALLS.map(({ symbol, args }) =>
          workload.call(
            symbol,
            args.map(([type, value]) => integer(type, value)),
          ),
        ),
        ...['mix', 'structs', 'recursive'].map(call),
        own.call('small_frame'),
      ];
      for (const run of runs) expect((await check(run)).findings.map(describeFinding)).toEqual([]);
      expect(await kindsOf(call('overrun'))).toEqual(['out-of-bounds']);
      expect(await kindsOf(call('unset'))).toEqual(['uninitialised']);
      expect(await kindsOf(call('look_up'))).toEqual(['secret-address']);
    },
  );

  test('a mark in C clears a variable of any width or some bytes, and adds no cycle to a word', async () => {
    const source = (marks) => `
      #include <stdint.h>
      #include "${ANNOTATIONS}"
      volatile uint8_t seen;
      #define TEST(bits) void of_##bits(uint##bits##_t x) { ${marks ? 'DECLASSIFY(x, "why");' : ''} while (x) seen = x >>= 1; }
      TEST(8) TEST(16) TEST(32) TEST(64)
      void of_bytes(uint8_t* a, uint16_t n) { ${marks ? 'DECLASSIFY_BYTES(a, n, "why");' : ''} while (a[3]) seen = a[3]--; }`;
    const loaded = (marks) => load({ bytes: buildC(board, { 'a.c': source(marks) }, { flags: ['-O2'] }).linked() });
    const [plain, marked] = [await loaded(false), await loaded(true)];
    for (const bits of [8, 16, 32, 64]) {
      const [before, after] = [plain, marked].map((program) =>
        program.call(`of_${bits}`, [secret(integer(`u${bits}`, 5))]),
      );
      expect([await kindsOf(before), await kindsOf(after)]).toEqual([['secret-branch'], []]);
      // The compiler may extend a narrower one again, or choose other registers for a wider one.
      if (bits === 32) expect(after.cycles).toBeLessThanOrEqual(before.cycles);
    }
    const withCount = (count) => kindsOf(marked.call('of_bytes', [secret(Uint8Array.of(1, 1, 1, 2)), u16(count)]));
    expect([await withCount(3), await withCount(4)]).toEqual([['secret-branch'], []]);
  });
});

test.each([
  ['-Os', ['secret-latency at udiv']],
  ['-O2', []],
])("KyberSlash's division, as GCC compiles it at %s for the Cortex-M4", async (level, expected) => {
  const source = 'unsigned compress(unsigned x) {\n  return (2 * x + 1664) / 3329 & 1;\n}';
  const built = buildC(findBoard('cortex-m4'), { 'a.c': source }, { flags: [level, '-g'] });
  const { findings } = await check((await load({ bytes: built.linked() })).call('compress', [secret(1664)]));
  expect(findings.map(({ kind, instruction }) => `${kind} at ${instruction.split(' ')[0]}`)).toEqual(expected);
  expect(findings.map(({ line }) => line)).toEqual(expected.map(() => 2));
});
