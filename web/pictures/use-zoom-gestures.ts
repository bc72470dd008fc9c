import { useEffect, useEffectEvent, useRef, type RefObject } from 'react';
import { pointIn, type Point } from './pointer.ts';

/** How far a wheel turns for one step. A touchpad's pinch arrives as many small turns with Ctrl held. */
const WHEEL_STEP = 40;
/** How much two fingers spread for one step. */
const PINCH_STEP = 1.4;

/** Zooms by steps on Ctrl + wheel and on a pinch. A plain wheel and one finger still scroll the page. */
export function useZoomGestures(onZoom: (steps: number, at: Point) => void): RefObject<SVGSVGElement | null> {
  const target = useRef<SVGSVGElement>(null);
  const zoom = useEffectEvent(onZoom);
  useEffect(() => {
    const svg = target.current!;
    let [turned, spread] = [0, 0];
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      turned -= event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_STEP);
      if (Math.abs(turned) < WHEEL_STEP) return;
      zoom(Math.sign(turned), pointIn(svg, event));
      turned = 0;
    };
    const onTouch = (event: TouchEvent): void => {
      const [a, b] = Array.from(event.touches);
      if (!a || !b) return;
      event.preventDefault();
      const distance = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (event.type === 'touchstart') spread = distance;
      if (distance <= spread * PINCH_STEP && spread <= distance * PINCH_STEP) return;
      const between = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      zoom(Math.sign(distance - spread), pointIn(svg, between));
      spread = distance;
    };
    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    svg.addEventListener('wheel', onWheel, options);
    svg.addEventListener('touchstart', onTouch, options);
    svg.addEventListener('touchmove', onTouch, options);
    return () => listening.abort();
  }, []);
  return target;
}
