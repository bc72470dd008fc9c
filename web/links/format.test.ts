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
  const { path, fields, notice } = parseLink(`#/explore/?cpu=avr&${query}`);
  expect({ path, fields }).toEqual({ path: '/explore/', fields: { cpu: 'avr' } });
  expect(notice).toMatch(message);
});

const SHARED = {
  path: '/explore/polymul/multiply/nussbaumer',
  fields: { cpu: 'cortex-m3', at: '2500', input: '{"a":[1,2]}', tab: 'One coefficient', program: '9ca8828d' },
};

test.each([
  ...['.', ').', ',', '!?', '%3E', '%22', '%E2%80%9D', '*', '%20and', '%E3%80%82'].map((end) => (link) => link + end),
  (link) => link.replaceAll('&', '&amp;'),
  (link) => encodeURI(link),
  (link) => `#${encodeURIComponent(link.slice(1))}`,
  (link) => link.replace(/(?<=\?).*/, encodeURIComponent),
])('a link survives a chat program (%#)', (mangle) => {
  expect(parseLink(mangle(formatLink(SHARED)))).toEqual(SHARED);
});

test.each(['&v=1.', '&amp;', '%25 %2F %3D', '100%', 'a?b=c).', '"”*'])('a good link keeps the text %j', (text) => {
  for (const fields of [{ search: text }, { ...SHARED.fields, input: JSON.stringify({ text }), search: text }]) {
    expect(parseLink(formatLink({ path: '/catalog', fields }))).toEqual({ path: '/catalog', fields });
  }
});

// A pattern that looked back over the digits from each of them would take hours.
test('a link of millions of digits is refused', () => {
  expect(parseLink(`#/?input=${'0'.repeat(10 * MAX_LINK_CHARACTERS)}&v=1`).notice).toMatch('longer than the limit');
});

test('a link that is only a page survives too', () => {
  expect(parseLink('#/papers/hks24).')).toEqual({ path: '/papers/hks24', fields: {} });
  expect(parseLink('#/?cpu=avr,')).toEqual({ path: '/', fields: { cpu: 'avr' } });
});

test('a link that is cut anywhere in its state says so, and keeps only whole fields', () => {
  const link = formatLink(SHARED);
  for (let length = link.indexOf('program=') + 'program'.length; length < link.length; length++) {
    const { fields, notice } = parseLink(link.slice(0, length));
    expect(notice).toMatch(/cut short/);
    expect(SHARED.fields).toMatchObject(fields);
  }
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
