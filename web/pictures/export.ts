// Saves a picture as a file that stands alone, for slides.

import { download } from '../download.ts';

/** All that the pictures' style sheets set on their marks. */
const PROPERTIES = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin
  opacity visibility display paint-order font-family font-size font-weight font-style font-variant-numeric text-anchor
  text-decoration dominant-baseline white-space`.split(/\s+/);

const PADDING = 16;
const PNG_SCALE = 3;
const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** A copy with its styles written into it, on the panel's colour, with any canvas that lies under it as an image. */
function standalone(picture: SVGSVGElement): SVGSVGElement {
  const copy = picture.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>('*');
  for (const [index, element] of picture.querySelectorAll('*').entries()) {
    const style = getComputedStyle(element);
    for (const property of PROPERTIES) copies[index]!.style.setProperty(property, style.getPropertyValue(property));
  }
  const addBelow = (name: string, attributes: Record<string, string | number>): void => {
    const element = document.createElementNS(SVG_NAMESPACE, name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
    copy.prepend(element);
  };
  const { width, height } = picture.getBoundingClientRect();
  const canvas = picture.parentElement?.querySelector('canvas');
  if (canvas) addBelow('image', { href: canvas.toDataURL(), width, height });
  const frame = { x: -PADDING, y: -PADDING, width: width + 2 * PADDING, height: height + 2 * PADDING };
  addBelow('rect', { ...frame, fill: getComputedStyle(picture.closest('.panel') ?? document.body).backgroundColor });
  copy.setAttribute('viewBox', Object.values(frame).join(' '));
  copy.setAttribute('width', String(frame.width));
  copy.setAttribute('height', String(frame.height));
  return copy;
}

async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function savePicture(picture: SVGSVGElement, name: string, format: 'svg' | 'png'): Promise<void> {
  const svg = new Blob([new XMLSerializer().serializeToString(standalone(picture))], { type: 'image/svg+xml' });
  download(`${name.toLowerCase().replace(/\W+/g, '-')}.${format}`, format === 'svg' ? svg : await rasterised(svg));
}
