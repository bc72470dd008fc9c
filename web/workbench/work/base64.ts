/** A function takes only so many arguments. */
const CHUNK_BYTES = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK_BYTES)) as string;
  return btoa(text);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
