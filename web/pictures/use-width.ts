import { useLayoutEffect, useRef, useState, type RefObject } from 'react';

/** An element's width in pixels. Pictures are drawn at their real size, so that their text is never scaled. */
export function useWidth<Target extends Element>(): [RefObject<Target | null>, number] {
  const target = useRef<Target>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = target.current!;
    const measure = (): void => setWidth(element.clientWidth);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [target, width];
}
