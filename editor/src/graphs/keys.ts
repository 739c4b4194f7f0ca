import type { KeyboardEvent } from 'react';

/** As "A", "Ctrl+D" or "Delete". A letter goes by its place on the keyboard where the layout has no Latin one there. */
export function chordOf(event: KeyboardEvent): string {
  const byPlace = /^Key[A-Z]$/.test(event.code) && !/^[ -~]$/.test(event.key);
  const key = byPlace ? event.code.slice(3) : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${key}`;
}
