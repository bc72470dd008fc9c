import fc from 'fast-check';
import { expect, test } from 'vitest';
import { json, listOf, oneOf, wholeNumber } from './codecs.ts';
import { formatLink, MAX_LINK_CHARACTERS, parseLink } from './format.ts';

test('any text in a field survives the address bar', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const link = { path: '/explore/', fields: { cpu: 'avr', search: text } };
      expect(parseLink(new URL(formatLink(link), 'http://host/').hash)).toEqual(link);
    }),
  );
});

test('only a link with state has a version', () => {
  expect(formatLink({ path: '/', fields: { cpu: 'avr', at: undefined } })).toBe('#/?cpu=avr');
  expect(formatLink({ path: '/', fields: { at: '3,4', in: 'pass.0/row.1' } })).toBe('#/?at=3,4&in=pass.0/row.1&v=1');
});

test.each([
  ['at=3&v=2', /newer release/],
  ['at=3&v=', /damaged/],
  [`at=3&v=1&search=${'x'.repeat(MAX_LINK_CHARACTERS)}`, /limit of 500,000/],
])('a refused link keeps only its page (%#)', (query, message) => {
  const { path, fields, refusal } = parseLink(`#/explore/?cpu=avr&${query}`);
  expect({ path, fields }).toEqual({ path: '/explore/', fields: { cpu: 'avr' } });
  expect(refusal).toMatch(message);
});

test.each([
  [wholeNumber(1, 9), '7', 7, ['', '0', '10', '1e0', '-1', ' 7']],
  [oneOf([2, 'two']), '2', 2, ['', 'Two', 'constructor']],
  [listOf(wholeNumber(), 2), '1,2', [1, 2], ['1', '1,', '1,2,3', '1,x']],
  [json((value) => (Array.isArray(value) ? value : undefined)), '[1]', [1], ['[1', '{}']],
])('a codec reads what it writes, and nothing that is not valid (%#)', (codec, text, value, others) => {
  expect([codec.read(text), codec.write(value)]).toEqual([value, text]);
  expect(others.filter((other) => codec.read(other) !== undefined)).toEqual([]);
});
