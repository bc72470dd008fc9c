import { bytesToHex } from '@noble/hashes/utils.js';
import { hex } from '../../library/index.ts';
import { oneOf } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { countOf, decimal } from '../numbers.tsx';
import type { Returned } from './judge/call.ts';

const READINGS = { hex: 'bytes in hex', i16: '16-bit words', i32: '32-bit words' };
const WORDS = { i16: Int16Array, i32: Int32Array };
const READING = { name: 'as', codec: oneOf(['hex', 'i16', 'i32']) };
const MOST_BYTES_SHOWN = 8192;

function written(bytes: Uint8Array, reading: keyof typeof READINGS): string {
  const shown = bytes.slice(0, MOST_BYTES_SHOWN);
  const Words = reading !== 'hex' && bytes.length % WORDS[reading].BYTES_PER_ELEMENT === 0 && WORDS[reading];
  const text = Words ? new Words(shown.buffer).join(', ') : bytesToHex(shown).replace(/.{8}/g, '$& ');
  return bytes.length > shown.length ? `${text} …` : text;
}

export function CallResult({ returned }: { readonly returned: Returned }): React.JSX.Element {
  const { cycles, stackBytes, result } = returned;
  return (
    <>
      <h2 className="success">Returned after {countOf(cycles, 'cycle')}</h2>
      <p>
        The result is {decimal(result | 0)} (<code>{hex(result, 8)}</code>), and it used {countOf(stackBytes, 'byte')}{' '}
        of stack.
      </p>
    </>
  );
}

export function Buffers({ returned: { buffers } }: { readonly returned: Returned }): React.JSX.Element {
  const [reading, setReading] = useLinkState(READING, 'hex');
  return (
    <div className="buffers">
      <label>
        Buffers afterwards, as{' '}
        <select value={reading} onChange={({ target }) => setReading(READING.codec.read(target.value))}>
          {Object.entries(READINGS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {buffers.map(({ argument, bytes }) => (
        <label key={argument} className="buffer">
          {argument + 1}
          <textarea
            aria-label={`Argument ${argument + 1} afterwards`}
            readOnly
            rows={3}
            value={written(bytes, reading)}
          />
        </label>
      ))}
    </div>
  );
}
