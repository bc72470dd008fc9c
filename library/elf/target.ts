// What a file says about the chip that it was built for, and how ours say it.

import type { Board } from '../../emulator/boards.ts';
import { ByteReader } from './byte-reader.ts';
import { nameOf, SECTION_TYPE } from './format.ts';
import type { ElfFile } from './read-elf.ts';

export interface Target {
  /** As `--cpu` spells it, though it may be a core that we do not model. */
  readonly cpu?: string;
  /** The board that our linker was given, or the AVR chip that avr-libc's start-up code was for. */
  readonly board?: string;
  /** The number in GNU's name for a family of AVR chips: 5 for avr5, 102 for avrxmega2. */
  readonly avrFamily?: number;
  /** It holds 32-bit Arm instructions, and was not built for a Cortex-M. */
  readonly isArmState?: boolean;
}

const BOARD_SECTION = '.twiddle.board';
const DEVICE_SECTION = '.note.gnu.avr.deviceinfo';
const AVR_FAMILY_MASK = 0x7f;

// From "Addenda to, and Errata in, the ABI for the Arm Architecture".
const ATTRIBUTES_SECTION = '.ARM.attributes';
const ATTRIBUTES_VERSION = 0x41;
const VENDOR = 'aeabi';
const TAG = { file: 1, rawName: 4, name: 5, architecture: 6, profile: 7, floatingPoint: 10, compatibility: 32 };
const M_PROFILE = 0x4d;
const ARCHITECTURE_OF = { 'cortex-m3': 10, 'cortex-m0plus': 12, 'cortex-m4': 13 };
const ARMV6_M = 11;
/** A Cortex-M4 has the version before. */
const FLOATING_POINT_V5 = 7;

export function readTarget(elf: ElfFile): Target {
  const reader = (name: string): ByteReader | undefined => {
    const section = elf.sections.find((each) => each.name === name);
    return section && new ByteReader(section.bytes, name);
  };
  const [ours, device, attributes] = [BOARD_SECTION, DEVICE_SECTION, ATTRIBUTES_SECTION].map(reader);
  const board = ours?.string() ?? (device && readDeviceName(device));
  if (elf.instructionSet === 'avr') return { cpu: 'avr', board, avrFamily: elf.flags & AVR_FAMILY_MASK };
  const tags = attributes ? readAttributes(attributes) : new Map<number, number | string>();
  if (tags.get(TAG.profile) === M_PROFILE) return { cpu: cortexOf(tags), board };
  return { isArmState: elf.symbols.some(({ name }) => /^\$a(\.|$)/.test(name)) };
}

/** Clang names the core, and GCC only its architecture. */
function cortexOf(tags: ReadonlyMap<number, number | string>): string {
  const name = String(tags.get(TAG.name)).toLowerCase();
  if (/^cortex-m\w{1,8}$/.test(name)) return name;
  const architecture = Number(tags.get(TAG.architecture));
  const cpu = architecture === ARMV6_M ? 'cortex-m0plus' : nameOf(ARCHITECTURE_OF, architecture);
  if (cpu === 'cortex-m4' && Number(tags.get(TAG.floatingPoint)) >= FLOATING_POINT_V5) return 'cortex-m7';
  return cpu ?? 'Armv8-M';
}

/** The public attributes of the whole file, which come first. */
function readAttributes(reader: ByteReader): Map<number, number | string> {
  const tags = new Map<number, number | string>();
  reader.expectVersion(ATTRIBUTES_VERSION);
  if (reader.atEnd) return tags;
  // Each length counts itself and what stands before it in its part.
  const vendor = reader.take(reader.integer(4) - 4);
  if (vendor.string() !== VENDOR || vendor.integer(1) !== TAG.file) return tags;
  const list = vendor.take(vendor.integer(4) - 5);
  while (!list.atEnd) {
    const tag = list.leb128();
    if (tag === TAG.compatibility) list.leb128();
    const isText =
      tag < TAG.compatibility ? tag === TAG.rawName || tag === TAG.name : tag === TAG.compatibility || tag % 2 === 1;
    const value = isText ? list.string() : list.leb128();
    if (tag < TAG.compatibility) tags.set(tag, value);
  }
  return tags;
}

/** After the note's header come the bounds of three memories, a table of offsets, and the strings that they find. */
function readDeviceName(reader: ByteReader): string {
  reader.take(16 + 6 * 4);
  const nameOffset = reader.take(reader.integer(4) - 4).integer(4);
  reader.take(nameOffset);
  return reader.string();
}

/** GNU sorts the megaAVRs by the size of their flash into avr5, avr51 and avr6. */
export function avrFamilyOf({ flash }: Board): number {
  if (flash.bytes <= 64 * 1024) return 5;
  return flash.bytes <= 128 * 1024 ? 51 : 6;
}

const terminated = (text: string): number[] => [...new TextEncoder().encode(text), 0];

/** The length is a word that counts all three parts. Ours fit in its low byte. */
function withLength(before: readonly number[], after: readonly number[]): number[] {
  return [...before, before.length + 4 + after.length, 0, 0, 0, ...after];
}

/** The sections that `readTarget` reads, for a program of ours. */
export function targetSections(board: Board): { name: string; type: number; bytes: Uint8Array }[] {
  const ours = { name: BOARD_SECTION, type: SECTION_TYPE.contents, bytes: Uint8Array.from(terminated(board.name)) };
  if (board.cpu === 'avr') return [ours];
  const tags = [
    TAG.name,
    ...terminated(board.cpu),
    TAG.architecture,
    ARCHITECTURE_OF[board.cpu],
    TAG.profile,
    M_PROFILE,
  ];
  const vendor = withLength([], [...terminated(VENDOR), ...withLength([TAG.file], tags)]);
  return [
    ours,
    { name: ATTRIBUTES_SECTION, type: SECTION_TYPE.armAttributes, bytes: Uint8Array.of(ATTRIBUTES_VERSION, ...vendor) },
  ];
}
