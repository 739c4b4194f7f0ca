import { useEffect, type KeyboardEvent, type RefObject } from 'react';
import type { Point } from './canvas/layout';

export const WAYS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** As "A", "Ctrl+D" or "Delete". A letter goes by its place on the keyboard where the layout has no Latin one there. */
export function chordOf(event: KeyboardEvent): string {
  const byPlace = /^Key[A-Z]$/.test(event.code) && !/^[ -~]$/.test(event.key);
  const key = byPlace ? event.code.slice(3) : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${key}`;
}

/** When the shell gives the focus to the panel that the element is in, the element takes it. */
export function useFocusOfPanel(element: RefObject<HTMLElement | SVGElement | null>, isWanted: boolean): void {
  useEffect(() => {
    const panel = isWanted ? element.current?.closest('[role=tabpanel]') : undefined;
    const take = () => element.current?.focus({ preventScroll: true });
    if (panel === document.activeElement) take();
    panel?.addEventListener('focus', take);
    return () => panel?.removeEventListener('focus', take);
  }, [element, isWanted]);
}
