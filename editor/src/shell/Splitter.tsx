import type { KeyboardEvent, PointerEvent } from 'react';
import { useLayout } from './layout';

interface Props {
  label: string;
  share: 'sidebarWidth' | 'textWidth' | 'aboveProblems' | 'abovePanel';
}

/** The line between two parts of its parent, which the pointer or the arrow keys move. */
export function Splitter({ label, share }: Props) {
  const value = useLayout((layout) => layout[share]);
  const upright = share.endsWith('Width');
  const set = (percent: number) => useLayout.setState({ [share]: Math.min(88, Math.max(8, percent)) });

  function drag(event: PointerEvent<HTMLElement>) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = event.currentTarget.parentElement!.getBoundingClientRect();
    set(100 * (upright ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height));
  }

  function nudge(event: KeyboardEvent) {
    const way = (upright ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(event.key);
    if (way >= 0) set(value + (way ? 2 : -2));
  }

  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={upright ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round(value)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
}
