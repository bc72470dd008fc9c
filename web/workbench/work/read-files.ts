// From what someone drops or chooses to the files of a work.

import { toBase64 } from './base64.ts';
import { MOST_BYTES, MOST_FILES, safeName, sizeOf, type Work, type WorkFile } from './work.ts';

export interface Offered {
  readonly name: string;
  readonly file: File;
}

/** These two are all that is taken from a folder. A file that is given by itself may be of any kind. */
const SOURCE = /\.(s|sx|asm|inc|i|h|mac|macros|c)$/i;
const COMPILED = /\.(o|elf|axf)$/i;
const NOT_PLAIN = /[\r\ufffd]/;
const HIDDEN = /(^|\/)(\.|node_modules\/|__MACOSX\/)/;
const SNIFFED_BYTES = 1024;
/** A folder with more entries than this is not a kernel's. */
const MOST_ENTRIES = 20_000;

/** The folder that was given may itself have any name. */
const isHidden = (path: string): boolean => HIDDEN.test(path.slice(path.indexOf('/')));
const isWanted = (path: string): boolean =>
  !path.includes('/') || ((SOURCE.test(path) || COMPILED.test(path)) && !isHidden(path));

export function chosenFiles(files: readonly File[]): Offered[] {
  return files
    .map((file) => ({ name: file.webkitRelativePath || file.name, file }))
    .filter(({ name }) => isWanted(name));
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/** Call it during the drop event, after which a browser forgets what was dropped. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Offered[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(Array.from(files));
  const offered: Offered[] = [];
  for (const entry of entries) {
    const name = entry.fullPath.slice(1);
    if (entries.length > MOST_ENTRIES) throw new Error('That folder is too large. Give the one with the sources.');
    if (entry.isDirectory) {
      if (!isHidden(`${name}/`)) entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    } else if (isWanted(name)) {
      offered.push({
        name,
        file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      });
    }
  }
  return offered;
}

/** A file that is no source may be data for an argument, so it becomes text only if that keeps every byte. */
async function readFile({ name, file }: Offered): Promise<WorkFile> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = bytes.subarray(0, SNIFFED_BYTES).includes(0) ? undefined : new TextDecoder().decode(bytes);
  const isText =
    text !== undefined &&
    !COMPILED.test(name) &&
    (SOURCE.test(name) || (new Blob([text]).size === bytes.length && !NOT_PLAIN.test(text)));
  return { name: safeName(name), ...(isText ? { text: text.replace(/\r\n?/g, '\n') } : { base64: toBase64(bytes) }) };
}

/** Refuses, before reading anything, what would not fit beside `work`. */
export async function readFiles(offered: readonly Offered[], work: Work): Promise<WorkFile[]> {
  if (offered.length === 0) throw new Error('That holds no assembly source, object file or ELF file.');
  const kept = work.files.filter((file) => !offered.some(({ name }) => name === file.name));
  const sizes = [...kept.map(sizeOf), ...offered.map(({ file }) => file.size)];
  if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size) > MOST_BYTES) {
    throw new Error(
      `The workbench holds up to ${MOST_FILES} files and ${MOST_BYTES / 2 ** 20} MiB, so nothing was added.`,
    );
  }
  const files = await Promise.all(offered.map(readFile));
  return files.sort((a, b) => a.name.localeCompare(b.name));
}
