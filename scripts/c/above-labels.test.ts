import { expect, test } from 'vitest';
import { markAboveLabels } from './above-labels.ts';

const NOTE = '\ttwiddle_annotation 0, 20, "a.c", "begin pass"';
const flagsOf = (...lines) => markAboveLabels(lines.join('\n')).match(/(?<=twiddle_annotation )\d/g);

test('only an annotation with a jump target before the next instruction is marked', () => {
  expect(flagsOf('f:', '\tnop', NOTE, '\t.loc 1 2 0', '/* #NOAPP */', '.L2:', '\tdec r24')).toEqual(['1']);
  expect(flagsOf('\tret', '.L2:', NOTE, '\tldi r24,1', '.L3:')).toEqual(['0']);
  expect(flagsOf('\tnop', NOTE, '.LVL3:', '.LBB4:', '\tret', '.L5:')).toEqual(['0']);
  expect(flagsOf('\tnop', NOTE, NOTE, '1:\tlsl r24', NOTE, '\tbne.w .L1')).toEqual(['1', '1', '0']);
});

test('a contract is passed on entry to the function that follows it', () => {
  expect(flagsOf('.pushsection .text.f', NOTE, '.popsection', '\t.section .text.f', 'f:')).toEqual(['0']);
});

test('an annotation between two jump targets is refused with its line', () => {
  expect(() => flagsOf('.L2:', NOTE, '.L3:', '\tnop')).toThrow(/^a\.c:20: .* between two labels/);
});
