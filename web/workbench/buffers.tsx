import { bytesToHex } from '@noble/hashes/utils.js';
import { oneOf } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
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

interface BuffersProps {
  readonly buffers: Returned['buffers'];
  /** The call's, which show how wide its numbers are. */
  readonly args: readonly string[];
}

function usualReading(args: readonly string[]): keyof typeof READINGS {
  if (args.some((word) => /:mod16:|i16s:/.test(word))) return 'i16';
  return args.some((word) => /:mod\d|i32s:/.test(word)) ? 'i32' : 'hex';
}

/** What a call has left in its buffers. */
export function Buffers({ buffers, args }: BuffersProps): React.JSX.Element {
  const [chosen, setReading] = useLinkState(READING, undefined);
  const reading = chosen ?? usualReading(args);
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
