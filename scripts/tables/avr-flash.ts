// The AVR's twiddle tables: which factors a transform reads, in the order of use, and how they lie in flash.

import { zetas, type Ring } from '../../library/reference/ntt.ts';
import { type Block, comment } from './format.ts';
import { upTo } from './lists.ts';
import { cyclicFactorOf } from './ring-factors.ts';

export const forwardLayers = (ring: Ring): number[][] =>
  upTo(ring.layers).map((layer) => zetas(ring).slice(2 ** layer, 2 ** (layer + 1)));

/** The first pair of each block has the factor 1, which is not stored. */
export const cyclicLayers = (ring: Ring): number[][] =>
  upTo(ring.layers).map((layer) => upTo(2 ** layer - 1).map((column) => cyclicFactorOf(ring, layer, column + 1)));

export function layerLines(layers: readonly number[][], lines: (factors: number[]) => Block): Block {
  return layers.flatMap((factors, layer) => (factors.length === 0 ? [] : [`    ; Layer ${layer}`, ...lines(factors)]));
}

/** A table in flash, in a section of its own so that the linker can drop it. */
export function flashTable(label: string, description: string, lines: Block, alignment?: number): Block {
  return [
    ...comment(';', description),
    `.section .progmem.data.${label}, "a", @progbits`,
    ...(alignment ? [`.balign ${alignment}`] : []),
    `.type ${label}, @object`,
    `${label}:`,
    ...lines,
    `.size ${label}, . - ${label}`,
  ];
}
