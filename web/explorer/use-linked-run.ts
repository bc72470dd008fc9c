// Keeps the moment of a run in the address, and goes to the one that a link holds.

import { useContext, useEffect, useRef } from 'react';
import { bookmarkAt, type Bookmark } from '../../library/index.ts';
import { AddressContext, useAddress, type AddressStore } from '../links/address.ts';
import { listOf, shortText, textLike, wholeNumber } from '../links/codecs.ts';
import { readField } from '../links/use-link-state.ts';
import type { RunRequest } from '../runner/machines.ts';
import type { Runner, Side, Snapshot } from '../runner/runner.ts';
import { useRunner } from '../runner/use-runner.ts';

// Each has an item for each machine.
const POSITIONS = { name: 'at', codec: listOf(wholeNumber()) };
const REGIONS = { name: 'in', codec: listOf(shortText) };
const PROGRAMS = { name: 'program', codec: listOf(textLike(/^[\da-f]{8}$/)) };

/** Removes the moment from a link. */
export const NO_MOMENT = { at: undefined, in: undefined, program: undefined };

const CHANGED = 'The code has changed since this link was made, so it opens at the start of the same region.';

function readBookmarks(store: AddressStore): Bookmark[] {
  const [positions, regions, programs] = [
    readField(store, POSITIONS),
    readField(store, REGIONS),
    readField(store, PROGRAMS),
  ];
  return (positions ?? regions ?? []).map((_, side) => ({
    position: positions?.[side],
    regions: regions?.[side] ?? '',
    programHash: programs?.[side],
  }));
}

function writeBookmarks(store: AddressStore, sides: readonly Side[]): void {
  const bookmarks = sides.map(({ recording, state }) => bookmarkAt(recording, state.instructions));
  if (bookmarks.every(({ position }) => position === 0)) return store.change(NO_MOMENT);
  store.change({
    at: POSITIONS.codec.write(bookmarks.map(({ position }) => position)),
    in: bookmarks.some(({ regions }) => regions) ? bookmarks.map(({ regions }) => regions).join() : undefined,
    program: bookmarks.map(({ programHash }) => programHash).join(),
  });
}

/** Runs `request`, again whenever it is a new object. */
export function useLinkedRun(request: RunRequest): [Snapshot, Runner] {
  const [snapshot, runner] = useRunner();
  const store = useContext(AddressContext);
  const visit = useAddress((address) => address.visit);
  const openedVisit = useRef(-1);
  useEffect(() => {
    runner.open(request, openedVisit.current === visit ? undefined : readBookmarks(store));
    openedVisit.current = visit;
  }, [store, runner, request, visit]);

  const { sides, hasCodeChanged } = snapshot;
  useEffect(() => {
    if (hasCodeChanged) store.addNotice(CHANGED);
    if (sides.length > 0) writeBookmarks(store, sides);
  }, [store, sides, hasCodeChanged]);
  return [snapshot, runner];
}
