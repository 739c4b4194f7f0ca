// What has happened to the selected actor. Choosing a line scrubs to its frame.
import { useEffect, useMemo, useRef, useState } from 'react';
import { LineList, searchFor, viewsRoot } from '../views';
import { want } from './connection';
import { withFewerDigits } from './lighting';
import type { Line } from './protocol';
import { useAttach } from './state';

function describe({ time, text, kind }: Line) {
  if (kind === 'gap') return { time, text: '', remark: text };
  return { time, text: withFewerDigits(text), tone: kind.endsWith('_refused') ? ('bad' as const) : undefined };
}

export function LogLines() {
  const lines = useAttach((state) => state.lines);
  const frame = useAttach((state) => state.frame);
  const hasReloaded = useAttach((state) => state.hasReloaded);
  const [query, setQuery] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const [chosen, setChosen] = useState<Line>();
  const host = useRef<HTMLDivElement>(null);
  const list = useRef<LineList<Line>>(null);
  /** It follows the newest line until it is scrolled away from that. */
  const follows = useRef(true);
  const shown = useMemo(() => {
    const matches = searchFor(query);
    return lines.filter((line) => (showsAll || !line.minor) && matches(line.text));
  }, [lines, query, showsAll]);

  useEffect(() => {
    const choose = (line: Line) => {
      const history = useAttach.getState().game?.history;
      setChosen(line);
      follows.current = false;
      if (history?.first !== undefined && line.frame >= history.first) want({ frame: line.frame });
    };
    const { element } = (list.current = new LineList({ describe, choose }));
    const noteEnd = () => requestAnimationFrame(() => (follows.current = element.scrollHeight - element.scrollTop - element.clientHeight < 30));
    element.addEventListener('wheel', (event) => (event.deltaY < 0 ? (follows.current = false) : noteEnd()), { passive: true });
    element.addEventListener('pointerdown', () => (follows.current = false));
    element.addEventListener('scrollend', () => follows.current || noteEnd());
    viewsRoot(host.current!).append(element);
  }, []);

  useEffect(() => {
    if (frame === null) follows.current = true;
  }, [frame]);

  useEffect(() => {
    const isChosen = chosen && (frame === null ? !follows.current : chosen.frame === frame);
    const latest = frame === null ? -1 : shown.findLastIndex((line) => line.frame <= frame);
    list.current!.setItems(shown);
    list.current!.mark(isChosen ? shown.indexOf(chosen) : latest);
    if (frame === null && follows.current) list.current!.reveal(shown.length - 1);
  }, [shown, frame, chosen]);

  // Only a scrub moves a list that is not following, and not the lines that come meanwhile.
  useEffect(() => {
    const { items } = list.current!;
    if (frame !== null && chosen?.frame !== frame) list.current!.reveal(Math.max(items.findLastIndex((line) => line.frame <= frame), 0));
  }, [frame, chosen]);

  const nothing = hasReloaded ? 'The reload has cleared the log, and nothing has happened since.' : 'Nothing has happened since the page attached.';
  return (
    <>
      <div className="attach-filter">
        <input type="search" aria-label="Search the log" placeholder="Search" size={8} value={query} onChange={({ target }) => setQuery(target.value)} />
        <label title="Also tags, grants, commits and ends">
          <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> All
        </label>
      </div>
      <div className="attach-body">
        <div ref={host} className="attach-log" />
        {!shown.length && <p className="empty">{lines.length ? 'No line matches.' : nothing}</p>}
      </div>
    </>
  );
}
