export type Point = readonly [x: number, y: number];

interface Pointer {
  readonly clientX: number;
  readonly clientY: number;
}

/** Where a pointer is from an element's top left corner, in the element's own pixels, which a talk enlarges. */
export function offsetIn(element: Element, { clientX, clientY }: Pointer): [x: number, y: number] {
  const { left, top } = element.getBoundingClientRect();
  const picture = element.closest('svg')!;
  const zoom = picture.getBoundingClientRect().width / picture.width.baseVal.value;
  return [(clientX - left) / zoom, (clientY - top) / zoom];
}

/** Where a pointer is, in the pixels of the `svg` that `element` is or lies in. */
export const pointIn = (element: Element, pointer: Pointer): Point => offsetIn(element.closest('svg')!, pointer);
