import { describe, expect, test } from 'vitest';
import { loadSnippet } from '../../machine/snippet.testing.ts';
import { atOnce } from '../../slices.ts';
import { addressesOf } from '../../trace/index.ts';
import { Debugger, Exploration, FunctionCall, Kernel, SchemeExploration } from '../index.ts';

describe("a user's recursive function", async () => {
  const source = `push {r4, lr}
    subs r1, #1
    beq 1f
    bl f
    1: pop {r4, pc}
    .data
    table: .word 1, 2`;
  const call = new FunctionCall(await loadSnippet(source, { cpu: 'cortex-m3' }), 'f', [Uint8Array.of(9), 3], () => '');
  const debug = await Debugger.of(call, atOnce(Exploration.open(call)));

  test('has a frame for each call, at the line of the next', () => {
    expect(atOnce(debug.callStackAt(9)).map(({ source, start }) => [source[0].line, start.position])).toEqual([
      [4, 0],
      [4, 4],
      [2, 8],
    ]);
  });

  test('is stepped over and out of by its frames, and not by its addresses', () => {
    expect([2, 3, 7, 13, 14].map((position) => atOnce(debug.stepOver(position)))).toEqual([3, 13, 12, 14, 14]);
    expect([0, 4, 11, 12, 14].map((position) => atOnce(debug.stepOut(position)))).toEqual([14, 13, 12, 13, 14]);
  });

  test('has its buffer, its stack and its variables mapped', () => {
    const [buffer, stack, , table] = debug.areas;
    expect([buffer.name, [...debug.memoryAt(0, buffer)]]).toEqual(['argument 1', [9]]);
    expect([stack.name, stack.bytes]).toEqual(['stack', 32]);
    expect([table.name, [...debug.memoryAt(5, table)]]).toEqual(['table', [1, 0, 0, 0, 2, 0, 0, 0]]);
  });
});

test("a scheme's buffers have its names, and a line of its C can be stopped at", async () => {
  const kernel = await Kernel.load('ml-kem-512/decaps/haz24', { cpu: 'cortex-m4' });
  const exploration = atOnce(SchemeExploration.open(kernel));
  const debug = await Debugger.of(kernel, exploration);
  const { end, result } = exploration.summary;
  const key = debug.areas.find(({ name }) => name === 'k');
  expect(debug.memoryAt(end.position, key)).toEqual(result.outputs.k);

  const find = (wanted, from, direction) => atOnce(debug.searcher.find(wanted, from, direction)).position;
  const store = find({ watchpoints: [{ ...key, on: 'write' }] }, end.position, 'backwards');
  expect(debug.memoryAt(store + 1, key)).toEqual(result.outputs.k);
  const lineAt = (position) => atOnce(debug.callStackAt(position)).at(-1).source.at(-1);
  const { file, line } = lineAt(store);
  const stop = find({ addresses: addressesOf(kernel.program, `${file}:${line}`) }, 0, 'forwards');
  expect([file.endsWith('.c'), lineAt(stop)]).toEqual([true, { file, line }]);
  expect(lineAt(stop - 1)).not.toEqual({ file, line });
});
