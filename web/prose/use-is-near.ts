import { useEffect, useRef, useState, type RefObject } from 'react';

const NEAR = '50% 0px';
const FAR = '400% 0px';

/** True from when an element comes within half a screen of being seen, until it is four screens away. */
export function useIsNear<Target extends Element>(): [RefObject<Target | null>, boolean] {
  const target = useRef<Target>(null);
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsNear(entries.at(-1)!.isIntersecting), {
      rootMargin: isNear ? FAR : NEAR,
    });
    observer.observe(target.current!);
    return () => observer.disconnect();
  }, [isNear]);
  return [target, isNear];
}
