// Tells what a user's file is by its contents, and says what to do about the kinds that cannot run.

import { readElf, type ElfFile } from '../elf/index.ts';
import { TwiddleError, type InputErrorKind } from '../errors.ts';
import { checkBytes, checkText } from '../misuse.ts';

/** Assembly, an object file or a linked ELF file. `name` is for messages, and includes are looked for beside it. */
export type InputFile = { readonly name?: string } & ({ readonly text: string } | { readonly bytes: Uint8Array });

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export interface BinaryFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly elf: ElfFile;
}

export const MAX_FILE_BYTES = 64 * 2 ** 20;
export const TOO_LARGE = 'is larger than the limit of 64 MiB';

const SNIFFED_BYTES = 1024;
const ELF_MAGIC = '\x7fELF';
const USE_THE_ELF = 'which has no symbols. Use the ELF file that it was made from';
const CROSS_COMPILE = 'Build it for Cortex-M or AVR, with arm-none-eabi-gcc or avr-gcc';

/** How other kinds of file begin, with a character for each byte. */
const OTHER_KINDS: readonly (readonly [RegExp, string])[] = [
  [/^!<(arch|thin)>\n/, 'is an archive. Take its objects out with "ar x", or link an ELF file with it'],
  [/^(BC\xc0\xde|\xde\xc0.\v)/, 'is LLVM bitcode and holds no machine code. Compile it without -flto'],
  [/^([\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/, `is a macOS binary. ${CROSS_COMPILE}`],
  [/^(MZ|d\x86)[^]*\0/, `is a Windows binary. ${CROSS_COMPILE}`],
  [/^\0asm/, `is WebAssembly. ${CROSS_COMPILE}`],
  [/^:[\dA-F]{10,}\r?\n/i, `is an Intel HEX image, ${USE_THE_ELF}`],
  [/^S0[\dA-F]{8,}\r?\n/i, `is an S-record image, ${USE_THE_ELF}`],
  [/^(.\x8b|PK[^\n -~]{2}|\xfd7zXZ)[^]*\0/, 'is compressed. Unpack it first'],
  [/^(\xff\xfe|\xfe\xff).?\0/, 'is text in UTF-16. Save it as UTF-8'],
  [/\0/, 'is neither an ELF file nor text. If it is a raw image, use the ELF file that it was made from'],
];

const C_EXTENSION = /\.(c|cc|cpp|cxx)$/i;
/** The head of a function's definition, or a header of C's own. */
const C_TEXT =
  /^(?:\w{1,40}[ *]{1,4}){1,6}\w{1,80} ?\([^(){};]{0,400}\)\s{0,9}\{|^#include <(?:std\w{1,9}|string)\.h>/m;
const ASSEMBLY_TEXT = /^[ \t]{0,80}\.(globa?l|macro|section|syntax|text|thumb)\b(?! ?=)/m;

/** The file may be sound, but it is not code for this CPU. */
export class OtherCodeError extends TwiddleError {
  readonly holds: 'Arm code' | 'AVR code' | 'C source';

  constructor(holds: OtherCodeError['holds'], ...details: ConstructorParameters<typeof TwiddleError<InputErrorKind>>) {
    super(...details);
    this.holds = holds;
  }
}

export function refuseFile(name: string, cause: string): never {
  throw new TwiddleError('file', `${name} ${cause}.`, { file: name });
}

export function identify(file: InputFile): SourceFile | BinaryFile {
  const { text, bytes, name } = Object(file) as Partial<SourceFile & BinaryFile>;
  checkText("A file's name", name ?? '');
  if (typeof text === 'string') return { name: name ?? 'source.S', text };
  if (!ArrayBuffer.isView(bytes)) {
    throw new TwiddleError(
      'usage',
      'A file must be given as { text } or as { bytes } with a Uint8Array. Only `load`, `loadObject` and `run` take paths, in Node.',
    );
  }
  checkBytes("A file's bytes", bytes);
  const start = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  const isElf = start.startsWith(ELF_MAGIC);
  const title = name ?? (isElf ? 'program.elf' : 'source.S');
  if (bytes.length > MAX_FILE_BYTES) refuseFile(title, TOO_LARGE);
  if (isElf) return { name: title, bytes, elf: readElf(bytes, title) };
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(start));
  if (other) refuseFile(title, other[1]);
  if (/\.(o|elf)$/i.test(title) && ELF_MAGIC.startsWith(start))
    refuseFile(title, 'is empty or truncated. Build it again');
  return { name: title, text: new TextDecoder().decode(bytes) };
}

/** Ask only of a file that cannot be assembled, since a comment in assembly may quote C. */
export function refuseIfC({ name, text }: SourceFile, compiler: string): void {
  const start = text.slice(0, 64 * SNIFFED_BYTES);
  if (!C_EXTENSION.test(name) && (!C_TEXT.test(start) || ASSEMBLY_TEXT.test(start))) return;
  const language = C_EXTENSION.test(name) ? '' : '-x c ';
  const command = `${compiler} -O2 -c ${language}${name}`;
  throw new OtherCodeError(
    'C source',
    'file',
    `${name} is C source, and there is no compiler here. Make an object file of it first: ${command}`,
    { file: name },
  );
}
