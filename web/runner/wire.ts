// How recordings cross from the worker to the page. Copying one is much of a seek, so nothing crosses twice.

import { unpackRecording, type Listing, type PackedRecording, type Recording } from '../../library/index.ts';

export interface Parcel {
  readonly recording: Omit<PackedRecording, 'listing'>;
  readonly listingNumber: number;
  /** Missing if the page has it. */
  readonly listing?: Listing;
}

/** Enough for the kernels that a scheme spends its time in. */
const MOST_LISTINGS = 8;

const listingNumbers = new WeakMap<Listing, number>();
let listingCount = 0;

/** `known` are the numbers of the listings that the page has. */
export function parcelOf({ listing, ...recording }: PackedRecording, known: readonly number[]): Parcel {
  if (!listingNumbers.has(listing)) listingNumbers.set(listing, ++listingCount);
  const listingNumber = listingNumbers.get(listing)!;
  return { recording, listingNumber, listing: known.includes(listingNumber) ? undefined : listing };
}

/** The page's end. */
export class Receiver {
  /** The one used last comes first. */
  #listings: { readonly number: number; readonly rows: Listing }[] = [];

  get known(): number[] {
    return this.#listings.map(({ number }) => number);
  }

  /** Of parcels that were made together. */
  open(parcels: readonly (Parcel | undefined)[]): (Recording | undefined)[] {
    const recordings = parcels.map((parcel) => {
      if (!parcel) return undefined;
      const { recording, listingNumber: number } = parcel;
      const rows = parcel.listing ?? this.#listings.find((each) => each.number === number)!.rows;
      this.#listings = [{ number, rows }, ...this.#listings.filter((each) => each.number !== number)];
      return unpackRecording({ ...recording, listing: rows });
    });
    this.#listings.splice(MOST_LISTINGS);
    return recordings;
  }
}
