// The text of the open file, under a line that says what has become of that file on the disk.
import './text.css';
import { useEffect, useMemo, useRef, useState } from 'react';
import { openDialog } from '../shell/dialogs';
import { isConflict, isGone, keepBoth, keepMine, revert, save, useDisk, type DiskFile } from '../store/disk';
import { stateOf, useDocuments } from '../store/documents';
import { usualEnd } from '../store/encoding';
import { differencesFrom, merge } from '../store/merge';
import { compareWith, mountText, reveal } from './view';

function formOf({ form }: DiskFile): string {
  const end = { '\r\n': 'CRLF', '\r': 'CR' }[usualEnd(form)];
  const encoding = form.encoding === 'utf-8' ? form.mark && 'UTF-8 with BOM' : 'UTF-16';
  return [encoding, end].filter(Boolean).join(' · ');
}

/** Shows the first at once, and again when the disk changes. */
function Differences({ path, theirs, mine }: { path: string; theirs: string; mine: string }) {
  const places = useMemo(() => differencesFrom(theirs, mine), [theirs, mine]);
  const [turn, setTurn] = useState(0);
  const [first] = useState(places[0] ?? 0);
  useEffect(() => {
    // By then the text has this file, with the disk's lines in it.
    const frame = requestAnimationFrame(() => reveal(path, Math.min(first, stateOf(path)?.doc.length ?? 0)));
    return () => cancelAnimationFrame(frame);
  }, [path, first]);
  if (!places.length) return null;
  const next = (turn + 1) % places.length;
  return (
    <button onClick={() => (setTurn(next), reveal(path, places[next]))}>
      {places.length > 1 ? `Difference ${(turn % places.length) + 1} of ${places.length}: show the next` : 'Show the 1 difference'}
    </button>
  );
}

function Conflict({ path, file }: { path: string; file: DiskFile }) {
  const mine = useDocuments(({ docs }) => docs.get(path)?.text ?? '');
  const both = useMemo(() => merge(file.forkedFrom!, mine, file.text), [file, mine]);
  return (
    <div className="banner" role="alert">
      <span>This file has been changed outside the editor. The disk’s lines are in red, and yours in green.</span>
      {both !== null && (
        <button className="primary" title="The changes are to different lines" onClick={() => keepBoth(path, both)}>
          Keep both
        </button>
      )}
      <button onClick={() => revert(path)}>Use the disk’s</button>
      <button onClick={() => (keepMine(path), void save(path))}>Save mine over it</button>
      <Differences key={`${path} ${file.version}`} path={path} theirs={file.text} mine={mine} />
    </div>
  );
}

function Banner({ path, file }: { path: string; file: DiskFile }) {
  if (isConflict(file)) return <Conflict path={path} file={file} />;
  if (isGone(file)) {
    return (
      <div className="banner" role="alert">
        <span>This file has been deleted or moved outside the editor.</span>
        <button onClick={() => void save(path)}>Save it again</button>
      </div>
    );
  }
  return file.fault && <div className="banner">This file cannot be edited. {file.fault}</div>;
}

export function TextPane() {
  const path = useDocuments((state) => state.current);
  const dirty = useDocuments(({ docs }) => docs.get(path ?? '')?.dirty ?? false);
  const file = useDisk(({ files }) => files.get(path ?? ''));
  const [showsChanges, setShowsChanges] = useState(false);
  const host = useRef<HTMLDivElement>(null);
  const original = isConflict(file) || (showsChanges && dirty) ? file?.text : undefined;

  useEffect(() => mountText(host.current!), []);
  useEffect(() => (path === null || original === undefined ? undefined : compareWith(path, original)), [path, original]);

  return (
    <section className="text" aria-label="Text">
      {path !== null && file ? (
        <>
          <div className="tabs text-title">
            <h2 title={path}>{path}</h2>
            {dirty && <span className="dot" title="Not saved" />}
            <span className="faint text-form">{formOf(file)}</span>
            {dirty && !isConflict(file) && (
              <>
                <button className="quiet" aria-pressed={showsChanges} onClick={() => setShowsChanges(!showsChanges)}>
                  Changes
                </button>
                <button className="quiet" title="Go back to the saved text" onClick={() => revert(path)}>
                  Revert
                </button>
              </>
            )}
          </div>
          <Banner path={path} file={file} />
        </>
      ) : (
        <div className="empty">
          <p>No file is open.</p>
          <button className="primary" onClick={() => openDialog('new')}>
            Make a file
          </button>
        </div>
      )}
      <div className="text-host" ref={host} hidden={path === null} />
    </section>
  );
}
