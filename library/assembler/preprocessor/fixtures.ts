// What the preprocessor's tests and its fuzzing share.

import type { Board } from '../../../emulator/boards.ts';
import { M3, opened, type Dice, type Sources } from '../fixtures.ts';
import { Budget } from '../limits.ts';
import { FileFinder } from '../text/files.ts';
import { THUMB_DIALECT } from '../thumb/dialect.ts';
import { preprocess } from './preprocess.ts';

const source = String.raw;

export function preprocessed(sources: Sources, board: Board = M3): string {
  const { path, read } = opened(sources);
  const files = new FileFinder({ read });
  const setting = { files, board, budget: new Budget(), punctuation: THUMB_DIALECT.punctuation };
  return preprocess(files.open(path)!, setting)
    .map(({ text }) => text)
    .join('\n');
}

/** Texts that must come out as they do from `gcc -E`. */
export const PREPROCESSOR_CORPUS: Readonly<Record<string, string>> = {
  'plain macros': source`
    #define Q 3329
    #define acc r4
    #define NOTHING
    #define BOTH Q + acc
    mov acc, #Q ; add.w acc,acc,#-Q NOTHING @ Q
    .word BOTH, Q1, _Q, 1Q, 0xeQ, 1e+Q, "Q", 'Q', Q.Q, $Q, Q$1, \Q, Q+1, .Q, Q:
    #undef Q
    .word BOTH
    #define acc r5
    acc`,
  'macros with arguments': source`
    #define MUL(d, a, b) mul d, a, b ; nop
    #define NONE() none
    #define LOAD(r, n) ldr r, [r0, #(4 * (n))] ; mov r, #1
    #define SPACED (x) x
    MUL(r0, r1, r2) MUL (r0,(r1, r2),) MUL NONE() NONE( ) SPACED(1)
    LOAD(r1, LOAD(a, b))
    MUL(r0,

        r1, r2) after
    NONE
    ()
    MUL(r0,
    #ifdef NONE
      r1,
    #else
      r2,
    #endif
      r3)`,
  'strings and pasting': source`
    #define TEXT(x) #x
    #define VALUE_TEXT(x) TEXT(x)
    #define JOIN(a, b) a ## b
    #define JOIN3(a, b, c) a##b##c
    #define NAME(x) JOIN(pqcrystals_, x)
    #define LOCAL(x) .L ## x
    #define WIDE(op) op##.w
    #define N 4
    TEXT( a  +b "c\n" '"' ) TEXT() TEXT(N) VALUE_TEXT(N) TEXT(a/**/b)
    JOIN(r, N) NAME(N) NAME(ntt): JOIN(,) JOIN(N,) JOIN(,N) JOIN(1, f) JOIN(<, <) JOIN(a b, c d) JOIN(a, :)
    JOIN3(a,,c) JOIN3(,,) JOIN3(,b,) JOIN(JO, IN)(1, 2) LOCAL(loop) WIDE(add)`,
  'variadic macros': source`
    #define BYTES(...) .byte __VA_ARGS__
    #define PUSH(first, rest...) push {first, ## rest}
    #define ONLY(...) x, ## __VA_ARGS__
    #define TEXT(...) #__VA_ARGS__
    #define THIRD(a, b, c, ...) c
    #define COUNT(...) THIRD(__VA_ARGS__, 2, 1)
    BYTES() BYTES(1) BYTES(1, (2, 3), 4) PUSH(r0) PUSH(r0,) PUSH(r0, r1, r2) ONLY() ONLY(1)
    TEXT(a,b ,  c) COUNT(a) COUNT(a, b)`,
  'macros that mention themselves': source`
    #define loop loop + 1
    #define ping pong
    #define pong ping
    #define SAME(x) x
    #define CALL(f, x) f(x)
    #define LEFT(x) x RIGHT
    #define RIGHT(x) LEFT(x)
    #define OPEN SAME(
    loop ping pong SAME(loop) SAME(SAME)(1) SAME(SAME(2)) CALL(SAME, 3) CALL(CALL, 4) LEFT(1)(2)(3) OPEN 5)`,
  conditions: source`
    #define MODE 3
    #define HAS_MODE defined(MODE)
    #if MODE == 2
    two
    #elif MODE == 3 && defined MODE && !defined(OTHER) && HAS_MODE && !UNKNOWN
    three
    #  if 0
    #    if what ever (
    #    else
    #      error never
    #    endif
    don't
    #  else /* comment */
    inner
    #  endif // comment
    #elif 1 / 0
    #else
    other
    #endif
    #ifndef MODE
    #elifdef MODE
    defined
    #endif
    #if 1 + 2 << 3 == 24 && -1 > 0u && 'a' == 97 && '\n' == 012 && 0b11 == 3ULL && (0 ? 1 / 0 : 2) && (1 || 1 % 0)
    as in C
    #endif
    #if defined __has_include && __has_include(<MODE/absent.h>) || __has_include("absent.h")
    absent
    #endif`,
  'comments and continued lines': source`
    #define LONG(a, \
                 b) a /* one
    two */ b \
       ; nop // three \
    four
    LONG(1, 2) LO\
NG(3, 4) "// five /* */" '"' // six
    /* seven */ #define X 7
    @ don't expand X
    @ expand X
    ### note; X
    # X is no directive
    # 12 "file.c"
    #pragma GCC diagnostic push
    #warning careful
    a/**/b /* // */ c // /*
    d`,
  'macros that change': source`
    #define HERE __LINE__
    __LINE__ HERE
    HERE __COUNTER__ __COUNTER__`,
};

const NAMES = ['A', 'B', 'F', 'G', 'H'];
const WORDS = [...NAMES, ...'a b a b r0 add 1 0x2 . + - < = : \\ [ "s"'.split(' ')];

function randomText(dice: Dice, words: readonly string[], depth = 0): string {
  const item = (): string => {
    if (depth > 2 || !dice.oneIn(4)) return dice.pick(words);
    const count = dice.between(1, 2);
    const values = Array.from({ length: count }, () => randomText(dice, words, depth + 1));
    return `${dice.pick(count === 1 ? ['F', 'H', ''] : ['G', 'H'])}(${values.join(',')})`;
  };
  return Array.from({ length: dice.between(0, 4) }, () => dice.pick([' ', ' ', '']) + item()).join('');
}

/** Macros that call each other in any way, and a line that uses them. */
export function randomMacros(dice: Dice): string {
  const body = (words: readonly string[]): string =>
    randomText(dice, words) +
    (dice.oneIn(3) ? `${dice.pick(words)}${dice.pick(['##', ' ## '])}${dice.pick(words)}` : '');
  const definitions = [
    `A ${body(WORDS)}`,
    `B ${body(WORDS)}`,
    `F(a) ${body([...WORDS, '#a', '#1'])}`,
    `G(a, b) ${body([...WORDS, '#b'])}`,
    `H(a, b...) ${body(WORDS)}`,
  ];
  const lines = [...NAMES.map((name) => `#undef ${name}`), ...definitions.map((text) => `#define ${text}`)];
  return `${lines.join('\n')}\nuse ${randomText(dice, WORDS)} ${randomText(dice, WORDS)} end`;
}

const NUMBERS = '0 1 2 7 63 64 1u 010 0xffffffff 0x7fffffffffffffff 0xffffffffffffffff 3L X defined(X)'.split(' ');
const OPERATORS = '|| && | ^ & == != < <= > >= << >> + - * / %'.split(' ');

function randomExpression(dice: Dice, depth: number): string {
  const inner = (): string => randomExpression(dice, depth - 1);
  if (depth === 0 || dice.oneIn(5)) return dice.pick(NUMBERS);
  if (dice.oneIn(4)) return `${dice.pick([...'-~!+'])} ${inner()}`;
  if (dice.oneIn(8)) return `(${inner()} ? ${inner()} : ${inner()})`;
  const binary = `${inner()} ${dice.pick(OPERATORS)} ${inner()}`;
  return dice.oneIn(3) ? `(${binary})` : binary;
}

/** Prints the sign of a random expression, and some of its bits. */
export function randomConditions(dice: Dice): string {
  const expression = randomExpression(dice, 3);
  return ['< 0', '== 0', '& 1', '& 2', '>> 63', '% 7 > 2']
    .map((test, index) => `#if (${expression}) ${test}\nholds${index}\n#endif`)
    .join('\n');
}
