// A moment of a run, in a form that still means something after the code has changed.

import { hex } from '../../hex.ts';
import type { Program } from '../../machine/index.ts';
import { regionsAt, type Region } from '../../trace/index.ts';
import type { Explorable, Recording } from './recording.ts';

export interface Bookmark {
  /** How many instructions have run. Without it, the start of the region is meant. */
  readonly position?: number;
  /** The regions around it: `pass.1/butterfly.4` is the fifth butterfly since the second pass began. */
  readonly regions: string;
  /** Without one, the position is taken on trust. */
  readonly programHash?: string;
}

/** FNV-1a of the bytes that go onto the chip, so comments and names make no difference. */
export function hashOf({ elf }: Program): string {
  let hash = 0x811c9dc5;
  for (const { bytes } of elf.segments) for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return hex(hash >>> 0, 8).slice(2);
}

/** Where the regions of a kind start, from a position on. Those too fine for the outline are the current excerpt's. */
function startsOf({ outline, trace, origin }: Recording, kind: string, from: number): number[] {
  const starts = (regions: readonly Region[], offset: number): number[] =>
    regions.filter((region) => region.kind === kind).map(({ start }) => start.position + offset);
  const coarse = starts(outline, 0);
  return (coarse.length > 0 ? coarse : starts(trace.regions, origin)).filter((start) => start >= from);
}

/** `recording` must hold `position`. */
export function bookmarkAt(recording: Recording, position: number): Required<Bookmark> {
  const { outline, trace, origin, programHash } = recording;
  const around = (regions: readonly Region[], offset: number): { kind: string; start: number }[] =>
    regionsAt({ regions }, position - offset).map((index) => ({
      kind: regions[index]!.kind,
      start: regions[index]!.start.position + offset,
    }));
  const fine = around(trace.regions, origin).filter(({ kind }) => !outline.some((region) => region.kind === kind));
  const steps = [...around(outline, 0), ...fine].map(
    ({ kind, start }, depth, path) =>
      `${kind}.${startsOf(recording, kind, path[depth - 1]?.start ?? 0).indexOf(start)}`,
  );
  return { position, regions: steps.join('/'), programHash };
}

/** The bookmark's own position if the program is the same, and else the start of the nearest region to it. */
export function findBookmark(exploration: Explorable, bookmark: Bookmark): { position: number; hasChanged: boolean } {
  const { programHash, end } = exploration.summary;
  const hasChanged = (bookmark.programHash ?? programHash) !== programHash;
  if (!hasChanged && bookmark.position !== undefined) {
    return { position: Math.min(bookmark.position, end.position), hasChanged };
  }
  let position = 0;
  for (const step of bookmark.regions.split('/')) {
    const [, kind = '', count] = /^(.*)\.(\d+)$/.exec(step) ?? [];
    const start = startsOf(exploration.recordingAt(position + 1), kind, position)[Number(count)];
    if (start === undefined) break;
    position = start;
  }
  return { position, hasChanged };
}
