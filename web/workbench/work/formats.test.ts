import { randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseLink } from '../../links/format.ts';
import { packWork, SAVED_WORK, TOO_LARGE, unpackWork } from './formats.ts';
import { KEPT_LINK, KEPT_RECORD } from './samples.testing.ts';
import { safeName } from './work.ts';

const packed = (value) => deflateSync(JSON.stringify(value)).toString('base64url');

test('the kept samples still open', async () => {
  expect(SAVED_WORK.parse(KEPT_RECORD)).toEqual(KEPT_RECORD);
  expect(await unpackWork(parseLink(KEPT_LINK).fields.work)).toMatchObject({
    files: [{ name: 'src/twice.S', text: expect.stringContaining('adds r0, r0') }, { base64: 'BQAAAA==' }],
    call: { symbol: 'twice', args: ['21', 'file:offset.bin'] },
  });
});

test('work survives a link, and a link that is cut or changed anywhere is refused', async () => {
  const work = { files: [{ name: 'größe/ζ.S', text: '@ ζ² ≡ −1\n\tnop\n' }, ...KEPT_RECORD.work.files] };
  const text = await packWork(work);
  expect(await unpackWork(text)).toEqual(work);
  for (let index = 4; index < text.length - 2; index += 7) {
    const changed = text.slice(0, index) + (text[index] === 'A' ? 'z' : 'A') + text.slice(index + 1);
    for (const damaged of [text.slice(0, index), changed]) expect(await unpackWork(damaged)).toMatch(/damaged/);
  }
});

test('sizes are limited both ways', async () => {
  const noise = { files: [{ name: 'a.elf', base64: randomBytes(400_000).toString('base64') }] };
  expect(await packWork(noise)).toBe(TOO_LARGE);
  expect(await unpackWork(TOO_LARGE)).toMatch(/too large/);
  expect(await unpackWork(packed({ files: [{ name: 'a.S', text: ' '.repeat(5e6) }] }))).toMatch(/limit of 4,000,000/);
});

test.each(['../up.S', '/etc/a.S', 'a/../../b.S', 'C:\\a.S'])('no file may be named %s', async (name) => {
  expect(await unpackWork(packed({ files: [{ name, text: '' }] }))).toMatch(/damaged/);
  expect(await unpackWork(packed({ files: [{ name: safeName(name), text: '' }] }))).toHaveProperty('files');
});
