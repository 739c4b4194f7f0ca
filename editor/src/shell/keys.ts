// The keys that work all over the page.
import { saveAll } from '../store/disk';
import { redo, undo } from '../store/documents';
import { openDialog } from './dialogs';
import { showPanel, showText, useLayout } from './layout';
import { PANELS, type Place } from './panels';

/** Once the part has been drawn. */
function focusSoon(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/** 0 is the sidebar, 1 the text, and the rest are the panels. */
function goToPart(number: number): void {
  if (number === 0) {
    useLayout.setState({ sidebar: true, filled: null });
    focusSoon('.sidebar [role=tree]');
  } else if (number === 1) {
    showText();
    focusSoon('.cm-content');
  } else if (PANELS[number - 2]) {
    showPanel(PANELS[number - 2].id);
    focusSoon(`#panel-${PANELS[number - 2].id}`);
  }
}

function toggleFilled(target: Element): void {
  const place = target.closest<HTMLElement>('.dock:not(.closed)')?.dataset.region as Place | undefined;
  useLayout.setState(({ filled }) => ({ filled: filled === null ? (place ?? null) : null }));
}

/** By the key's place where the layout has no Latin letter there, as with Korean or Russian. */
function letterOf(event: KeyboardEvent): string {
  return (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, '')).toLowerCase();
}

function actionOf(event: KeyboardEvent): (() => unknown) | undefined {
  const target = event.target as Element;
  const control = event.ctrlKey || event.metaKey;
  const letter = letterOf(event);
  if (control && !event.altKey) {
    if (letter === 's') return saveAll;
    if (letter === 'p' || letter === 'k') return event.shiftKey ? undefined : () => openDialog('find');
    // A field has an undo of its own.
    if (target.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])')) return undefined;
    if (letter === 'z') return event.shiftKey ? redo : undo;
    if (letter === 'y') return redo;
  }
  if (event.altKey && !control && !event.shiftKey) {
    // Some layouts type # or [ with Alt and a digit.
    if (/^Digit\d$/.test(event.code) && !/^[!-/:-~]$/.test(event.key)) return () => goToPart(Number(event.code.at(-1)));
    if (event.key === 'Enter') return () => toggleFilled(target);
    if (letter === 'n') return () => openDialog('new');
  }
  return event.key === 'F1' ? () => openDialog('keys') : undefined;
}

export function bindKeys(): void {
  addEventListener('keydown', (event) => {
    const action = event.defaultPrevented ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
