/** The bytes of a file that the bundler has put into a script, in base64. */
export function bytesOfDataUrl(dataUrl: string): Uint8Array<ArrayBuffer> {
  const characters = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
