// A place for panels: their tabs, and the one that is on show.
import { Component, useState, type KeyboardEvent, type ReactNode } from 'react';
import { messageOf } from '../store/server';
import { IconButton } from './Icon';
import { hidePlace, showPanel, useLayout } from './layout';
import { PANELS, type Place } from './panels';

/** A panel that fails must not take the page, and its unsaved text, with it. */
class Guard extends Component<{ children: ReactNode }, { failure: string | null }> {
  override state = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    if (this.state.failure === null) return this.props.children;
    return (
      <div className="empty" role="alert">
        <p>This panel has failed: {this.state.failure}</p>
        <button onClick={() => this.setState({ failure: null })}>Try again</button>
      </div>
    );
  }
}

function stepTabs(event: KeyboardEvent<HTMLElement>) {
  const way = ['ArrowLeft', 'ArrowRight'].indexOf(event.key);
  if (way < 0) return;
  const tabs = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=tab]')];
  const next = tabs.at((tabs.indexOf(event.target as HTMLElement) + (way ? 1 : -1)) % tabs.length)!;
  next.focus();
  next.click();
}

export function Dock({ place, hidden }: { place: Place; hidden: boolean }) {
  const shown = useLayout((layout) => layout[place]);
  const filled = useLayout((layout) => layout.filled === place);
  const [mounted, setMounted] = useState<string[]>([]);
  if (shown !== null && !mounted.includes(shown)) setMounted([...mounted, shown]);
  const panels = PANELS.filter((panel) => panel.place === place);

  return (
    <section className={`dock dock-${place}${shown === null ? ' closed' : ''}`} hidden={hidden} data-region={place}>
      <div className="tabs">
        <div role="tablist" aria-label={`Panels ${place} the text`} onKeyDown={stepTabs}>
          {panels.map(({ id, title, badge: Badge }) => (
            <button
              key={id}
              role="tab"
              id={`tab-${id}`}
              aria-selected={id === shown}
              aria-controls={`panel-${id}`}
              tabIndex={id === (shown ?? panels[0].id) ? 0 : -1}
              title={`Alt+${PANELS.findIndex((panel) => panel.id === id) + 2}`}
              onClick={() => showPanel(id)}
            >
              {title}
              {Badge && <Badge />}
            </button>
          ))}
        </div>
        {shown !== null && (
          <>
            <IconButton
              icon={filled ? 'unfill' : 'fill'}
              label={filled ? 'Share the window' : 'Fill the window'}
              keys="Alt+Enter"
              onClick={() => useLayout.setState({ filled: filled ? null : place })}
            />
            <IconButton icon="close" label="Close the panel" onClick={() => hidePlace(place)} />
          </>
        )}
      </div>
      {panels.map(({ id, component: Body }) => (
        <div
          key={id}
          className="panel"
          role="tabpanel"
          id={`panel-${id}`}
          aria-labelledby={`tab-${id}`}
          tabIndex={-1}
          hidden={id !== shown}
        >
          <Guard>{mounted.includes(id) && <Body visible={id === shown && !hidden} />}</Guard>
        </div>
      ))}
    </section>
  );
}
