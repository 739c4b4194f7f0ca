import { saveAll, useDisk } from '../store/disk';
import { historyDepths, redo, undo, useDocuments } from '../store/documents';
import { useTyping } from '../store/typing';
import { nameOfFolder } from './address';
import { openDialog } from './dialogs';
import { Icon, IconButton } from './Icon';
import icon from './icon.svg';
import { hidePlace, showPanel, showText, useLayout } from './layout';
import { PANELS } from './panels';

/** Turns the text, and each panel beside it, on and off. */
function Views() {
  const { text, beside, filled } = useLayout();
  const hasText = text && filled === null;
  return (
    <div className="views" role="group" aria-label="Views">
      <button
        aria-pressed={hasText}
        disabled={hasText && beside === null}
        onClick={() => (hasText ? useLayout.setState({ text: false }) : showText())}
      >
        Text
      </button>
      {PANELS.filter((panel) => panel.place === 'beside').map(({ id, title }) => {
        const shown = id === beside && filled !== 'below';
        return (
          <button key={id} aria-pressed={shown} onClick={() => (shown ? hidePlace('beside') : showPanel(id))}>
            {title}
          </button>
        );
      })}
    </div>
  );
}

export function Header() {
  const root = useDisk((disk) => disk.project!.root);
  const isTyping = useTyping((typing) => typing.commit !== null);
  const dirty = useDocuments(({ docs }) => [...docs.values()].filter((doc) => doc.dirty).length);
  const unsaved = dirty || Number(isTyping);
  const canUndo = useDocuments(() => historyDepths().undo > 0);
  const canRedo = useDocuments(() => historyDepths().redo > 0);
  return (
    <header className="header">
      <IconButton
        icon="sidebar"
        label="Show or hide the sidebar"
        onClick={() => useLayout.setState(({ sidebar, filled }) => ({ sidebar: !sidebar || filled !== null, filled: null }))}
      />
      <h1 title={root}>
        <img src={icon} alt="gaskit" />
        <span>{nameOfFolder(root)}</span>
      </h1>
      <Views />
      <button className="finder" onClick={() => openDialog('find')}>
        <Icon name="search" />
        <span>Go to a file or definition</span>
        <kbd>Ctrl+P</kbd>
      </button>
      <IconButton icon="undo" label="Undo" keys="Ctrl+Z" disabled={!canUndo} onClick={() => undo()} />
      <IconButton icon="redo" label="Redo" keys="Ctrl+Shift+Z" disabled={!canRedo} onClick={() => redo()} />
      <IconButton icon="keys" label="Keyboard shortcuts" keys="F1" onClick={() => openDialog('keys')} />
      <button className={unsaved ? 'save primary' : 'save'} title="Ctrl+S" disabled={!unsaved} onClick={() => void saveAll()}>
        {['Saved', 'Save'][unsaved] ?? `Save ${unsaved} files`}
      </button>
    </header>
  );
}
