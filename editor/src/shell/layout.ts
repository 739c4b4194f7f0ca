// Which panels are on show, and how the window is shared out. The browser remembers it.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Place } from './panels';

export interface Layout {
  sidebar: boolean;
  text: boolean;
  /** The id of the panel that each place shows. Null if the place is closed. */
  beside: string | null;
  below: string | null;
  /** The place that has the whole window. */
  filled: Place | null;
  /** In per cent. */
  sidebarWidth: number;
  textWidth: number;
  /** Of what is above the panels. A list of problems needs less room than the others. */
  aboveProblems: number;
  abovePanel: number;
}

const FIRST: Layout = {
  sidebar: true,
  text: true,
  beside: null,
  below: 'problems',
  filled: null,
  sidebarWidth: 14,
  textWidth: 38,
  aboveProblems: 81,
  abovePanel: 46,
};

export const useLayout = create<Layout>()(persist(() => FIRST, { name: 'layout' }));

/** The panels import this file, so it is told of them and does not import them. */
const places = new Map<string, Place>();

export function placePanels(panels: { id: string; place: Place }[]): void {
  for (const { id, place } of panels) places.set(id, place);
  for (const place of ['beside', 'below'] as const) {
    if (places.get(useLayout.getState()[place] ?? '') !== place) hidePlace(place);
  }
}

export function showPanel(id: string): void {
  const place = places.get(id);
  if (!place) return;
  const { filled } = useLayout.getState();
  useLayout.setState({ [place]: id, filled: filled === place ? place : null });
}

export function hidePlace(place: Place): void {
  const { filled, text } = useLayout.getState();
  useLayout.setState({ [place]: null, filled: filled === place ? null : filled, text: text || place === 'beside' });
}

export function showText(): void {
  useLayout.setState({ text: true, filled: null });
}
