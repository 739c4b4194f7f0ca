import { PANELS } from './panels';

export function Shortcuts({ close }: { close: () => void }) {
  const rows = [
    ['Ctrl+S', 'Save every changed file'],
    ['Ctrl+Z, Ctrl+Shift+Z', 'Undo and redo, in the text or a panel'],
    ['Ctrl+P', 'Go to a file or definition'],
    ['Alt+N', 'New file'],
    ['Alt+0, Alt+1', 'Go to the files, or the text'],
    [`Alt+2 … Alt+${PANELS.length + 1}`, `Go to ${PANELS.map(({ title }) => title).join(', ')}`],
    ['Alt+Enter', 'Fill the window with this panel, or stop'],
    ['Ctrl+Space', 'Complete a key, a value or a name'],
    ['Ctrl+I', 'Explain what is at the cursor'],
    ['F12, Ctrl+Click', 'Go to the definition. The browser’s Back returns'],
    ['F8', 'Go to the next problem in the file'],
    ['F8, F10', 'In Attach: pause or resume the game, and step it'],
    ['Ctrl+.', 'Take the name that a problem suggests'],
    ['Ctrl+F', 'Find and replace'],
    ['Ctrl+/', 'Comment lines out, or in'],
    ['Escape, Tab', 'Leave the text, where Tab alone indents'],
  ];
  return (
    <div className="dialog-body">
      <h2>Keyboard shortcuts</h2>
      <dl className="shortcuts">
        {rows.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <div className="dialog-buttons">
        <span className="faint">On a Mac, use ⌘ for Ctrl.</span>
        <button onClick={close}>Close</button>
      </div>
    </div>
  );
}
