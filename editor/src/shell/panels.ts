// Each folder's panel.tsx exports its `panels`, and the shell finds them.
import type { ComponentType } from 'react';

export type Place = 'beside' | 'below';

export interface Panel {
  id: string;
  title: string;
  /** Beside the text, or below it. */
  place: Place;
  order: number;
  /** Is mounted when it is first shown, and stays so while it is hidden. */
  component: ComponentType<{ visible: boolean }>;
  /** Is drawn after the title, in the tab. */
  badge?: ComponentType;
  /** The sections of a file, as 'graphs', whose definitions it shows. */
  follows?: string[];
}

const modules = import.meta.glob<{ panels: Panel[] }>('../*/panel.tsx', { eager: true });

export const PANELS: Panel[] = Object.values(modules)
  .flatMap((module) => module.panels)
  .sort((a, b) => a.order - b.order);
