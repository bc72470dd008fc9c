/** The bytes of a file that the bundler has put into a script, in base64. */
export function bytesOfDataUrl(dataUrl: string): Uint8Array<ArrayBuffer> {
  const characters = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** The platform's own inflater is several times as fast as a script that has only just been loaded. */
export async function gunzipDataUrl(dataUrl: string): Promise<Uint8Array> {
  const inflated = new Blob([bytesOfDataUrl(dataUrl)]).stream().pipeThrough(new DecompressionStream('gzip'));
  const reader = inflated.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
