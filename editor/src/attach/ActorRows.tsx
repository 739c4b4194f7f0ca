// The list of actors. Only the rows in view are asked of the game, so its length does not matter.
import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import { want } from './connection';
import { WORLD, type ActorList, type ActorName } from './protocol';
import { useAttach } from './state';

const ROW = 24;
const SPARE_ROWS = 4;
const MOST_ROWS = 500;
const THE_WORLD: ActorName = { id: WORLD, name: 'The world' };

/** The world is row 0, and the game's list follows it. */
function rowsOf(actors: ActorList | null): (ActorName & { place: number })[] {
  const listed = actors?.rows.map((row, index) => ({ ...row, place: actors.from + index + 1 })) ?? [];
  return [{ ...THE_WORLD, place: 0 }, ...listed];
}

function askForRowsInView(list: HTMLElement): void {
  const from = Math.max(Math.floor(list.scrollTop / ROW) - SPARE_ROWS, 0);
  want({ from, count: Math.min(Math.ceil(list.clientHeight / ROW) + 2 * SPARE_ROWS, MOST_ROWS) });
}

export function ActorRows() {
  const actors = useAttach((state) => state.actors);
  const selected = useAttach((state) => state.selected);
  const find = useAttach((state) => state.find);
  const list = useRef<HTMLDivElement>(null);
  /** Where the keys have gone, until the game has said who is there. */
  const [sought, setSought] = useState<number | null>(null);
  const lastPlace = useRef(0);
  const rows = rowsOf(actors);
  const total = actors?.total ?? 0;
  const chosen = rows.find(({ id }) => id === selected);
  const found = sought === null || actors?.find !== find ? undefined : rows.find(({ place }) => place === Math.min(sought, total));

  useEffect(() => {
    const observer = new ResizeObserver(() => list.current && askForRowsInView(list.current));
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (chosen) lastPlace.current = chosen.place;
    if (!found) return;
    want({ selected: found.id });
    setSought(null);
  }, [chosen, found]);

  function goTo(wanted: number) {
    const place = Math.min(Math.max(wanted, 0), Math.max(total, 1));
    const box = list.current!;
    box.scrollTop = Math.min(Math.max(box.scrollTop, (place + 1) * ROW - box.clientHeight), place * ROW);
    askForRowsInView(box);
    setSought(place);
  }

  function onListKey(event: KeyboardEvent) {
    const page = Math.max(Math.floor(list.current!.clientHeight / ROW) - 1, 1);
    const moves: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    goTo((sought ?? lastPlace.current) + moves[event.key]);
  }

  function onSearchKey(event: KeyboardEvent) {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    list.current!.focus();
    goTo(1);
  }

  function search(text: string) {
    list.current!.scrollTop = lastPlace.current = 0;
    want({ find: text, from: 0 });
  }

  return (
    <section className="attach-actors" aria-label="Actors">
      <input
        type="search"
        aria-label="Find actors"
        placeholder="Find by name or tag"
        maxLength={500}
        value={find}
        onChange={({ target }) => search(target.value)}
        onKeyDown={onSearchKey}
      />
      <div
        ref={list}
        className="attach-rows"
        role="listbox"
        aria-label="Actors"
        aria-activedescendant={chosen && `attach-actor-${chosen.id}`}
        tabIndex={0}
        onScroll={({ currentTarget }) => askForRowsInView(currentTarget)}
        onKeyDown={onListKey}
      >
        <div role="presentation" style={{ height: (total + 1) * ROW }}>
          {rows.map(({ id, name, place }) => (
            <div
              key={id}
              id={`attach-actor-${id}`}
              role="option"
              aria-selected={id === selected}
              aria-posinset={place + 1}
              aria-setsize={total + 1}
              style={{ top: place * ROW, height: ROW }}
              onPointerDown={() => want({ selected: id })}
            >
              {name}
            </div>
          ))}
        </div>
      </div>
      <p className="faint">
        {total.toLocaleString('en')} {total === 1 ? 'actor' : 'actors'}
        {find && ' found'}
      </p>
    </section>
  );
}
