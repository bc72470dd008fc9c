import { useEffect } from 'react';

/** Has the browser ask before the page is closed or reloaded, while that would lose work. */
export function useLeaveGuard(hasUnsavedWork: boolean): void {
  useEffect(() => {
    if (!hasUnsavedWork) return;
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [hasUnsavedWork]);
}
