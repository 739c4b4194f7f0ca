// Go to any file or definition by a few letters of its name.
import { useEffect, useMemo, useState, type KeyboardEvent } from 'react';
import { definitionsIn, docsNearest } from '../store/definitions';
import { jumpTo, stateOf, type Range } from '../store/documents';
import { showPanel } from './layout';
import { PANELS } from './panels';

const MOST_SHOWN = 60;

interface Entry {
  name: string;
  section: string;
  path: string;
  range?: Range;
}

function allEntries(): Entry[] {
  return docsNearest().flatMap((doc) => [
    { name: doc.path.split('/').at(-1)!, section: 'file', path: doc.path },
    ...definitionsIn(doc).map((one) => ({ ...one, range: one })),
  ]);
}

/** Every word must be in the name, the section or the path. Lower is better, and -1 is no match. */
function rankOf({ name, section, path }: Entry, words: string[]): number {
  const [own, whole] = [name, `${name} ${section} ${path}`].map((text) => text.normalize().toLowerCase());
  if (!words.every((word) => whole.includes(word))) return -1;
  const tests = [(word: string) => own === word, (word: string) => own.startsWith(word), (word: string) => own.includes(word)];
  return [...tests.map((test) => words.some(test)), true].indexOf(true);
}

export function Finder({ close }: { close: () => void }) {
  const [entries] = useState(allEntries);
  const [query, setQuery] = useState('');
  const [at, setAt] = useState(0);
  const found = useMemo(() => {
    const words = query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
    const ranked = entries.map((entry) => ({ entry, rank: rankOf(entry, words) })).filter(({ rank }) => rank >= 0);
    return ranked.sort((a, b) => a.rank - b.rank).slice(0, MOST_SHOWN).map(({ entry }) => entry);
  }, [entries, query]);

  useEffect(() => {
    document.getElementById(`found-${at}`)?.scrollIntoView({ block: 'nearest' });
  }, [at]);

  function go({ path, section, range }: Entry) {
    close();
    showPanel(PANELS.find(({ follows }) => follows?.includes(section))?.id ?? '');
    jumpTo(path, range ?? stateOf(path)?.selection.main ?? { line: 1 });
  }

  function press(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || !found.length) return;
    if (event.key === 'Enter') go(found[at]);
    else if (event.key === 'ArrowDown') setAt((at + 1) % found.length);
    else if (event.key === 'ArrowUp') setAt((at + found.length - 1) % found.length);
    else return;
    event.preventDefault();
  }

  return (
    <div className="finder-body">
      <input
        role="combobox"
        aria-label="Name"
        aria-expanded="true"
        aria-controls="found"
        aria-activedescendant={`found-${at}`}
        placeholder="A name, or words such as “effect burn”"
        spellCheck={false}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setAt(0);
        }}
        onKeyDown={press}
      />
      <div id="found" role="listbox" aria-label="Matches">
        {found.map((entry, i) => (
          <div key={i} id={`found-${i}`} role="option" aria-selected={i === at} onClick={() => go(entry)}>
            <b>{entry.name}</b>
            <span className="faint">{entry.section}</span>
            <span className="faint">{entry.path}</span>
          </div>
        ))}
      </div>
      {!found.length && <p className="faint">Nothing has that name.</p>}
    </div>
  );
}
