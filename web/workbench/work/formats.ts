// The two forms in which work outlives the page: a field of a link, and a saved record.

import * as z from 'zod/mini';
import { MAX_LINK_CHARACTERS } from '../../links/format.ts';
import { decimal } from '../../numbers.tsx';
import { fromBase64, toBase64 } from './base64.ts';
import { CYCLE_LIMITS, MOST_FILES, NO_WORK, safeName, type Work } from './work.ts';

const NAME = z.string().check(z.refine((name) => name !== '' && name === safeName(name)));

const WORK: z.ZodMiniType<Work> = z.object({
  files: z
    .array(z.union([z.object({ name: NAME, text: z.string() }), z.object({ name: NAME, base64: z.base64() })]))
    .check(z.maxLength(MOST_FILES)),
  call: z.optional(
    z.object({ file: z.string(), symbol: z.string(), args: z.array(z.string()), maxCycles: z.literal(CYCLE_LIMITS) }),
  ),
  defines: z.optional(z.string()),
});

export interface SavedWork {
  readonly version: 1;
  /** The catalog entry that it edits. Empty for a user's own files. */
  readonly kernel: string;
  readonly cpu: string;
  readonly work: Work;
  /** In milliseconds since 1970. Each save has a later one, so it also tells a tab whether another has saved since. */
  readonly savedAt: number;
  /** Tells which page saved it. */
  readonly writer: string;
}

export const SAVED_WORK: z.ZodMiniType<SavedWork> = z.object({
  version: z.literal(1),
  kernel: z.string(),
  cpu: z.string(),
  work: WORK,
  savedAt: z.number(),
  writer: z.string(),
});

/** Stands in a link for work that does not fit. */
export const TOO_LARGE = 'too-large';

/** This leaves room for the link's other fields. */
const MOST_PACKED_CHARACTERS = 0.8 * MAX_LINK_CHARACTERS;
const MOST_UNPACKED_BYTES = 4_000_000;

/** JSON, compressed with zlib, whose checksum catches a damaged link, in URL-safe base64. */
export async function packWork(work: Work): Promise<string> {
  if (work.files.length === 0) return '';
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MOST_UNPACKED_BYTES) return TOO_LARGE;
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const packed = toBase64(new Uint8Array(bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return packed.length > MOST_PACKED_CHARACTERS ? TOO_LARGE : packed;
}

/** The work in a link, or a sentence on why there is none. */
export async function unpackWork(packed: string): Promise<Work | string> {
  if (packed === '') return NO_WORK;
  if (packed === TOO_LARGE) return 'The files were too large to go into this link. Ask for them as a download.';
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, output) =>
      (size += chunk.length) > MOST_UNPACKED_BYTES ? output.error() : output.enqueue(chunk),
  });
  try {
    const bytes = new Blob([fromBase64(packed.replaceAll('-', '+').replaceAll('_', '/'))]).stream();
    return WORK.parse(
      await new Response(bytes.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit)).json(),
    );
  } catch {
    return size > MOST_UNPACKED_BYTES
      ? `The files in this link exceed the limit of ${decimal(MOST_UNPACKED_BYTES)} bytes, and have been left out.`
      : 'This link is damaged: its files could not be read. It may have been cut short when it was copied.';
  }
}
