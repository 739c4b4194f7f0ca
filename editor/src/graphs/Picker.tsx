// A list to search and pick from: kinds of node, nodes, or pins.
import {
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
} from 'react';

export interface Offer {
  label: string;
  /** Fainter, after the label. */
  detail?: string;
  /** The heading that it is under, until something is typed. */
  group?: string;
  tone?: string;
  help?: () => ReactNode;
  pick: () => void;
}

export interface Question {
  title: string;
  offers: (query: string) => Offer[];
}

const MOST_SHOWN = 250;

/** Those that have every word. Those whose label starts with the query come first. */
export function matching(offers: Offer[], query: string): Offer[] {
  const wanted = query.trim().toLowerCase();
  const found = offers.filter((offer) =>
    wanted.split(/\s+/).every((word) => `${offer.label} ${offer.detail ?? ''}`.toLowerCase().includes(word)),
  );
  const rankOf = ({ label }: Offer) =>
    label.toLowerCase() === wanted ? 0 : label.toLowerCase().startsWith(wanted) ? 1 : 2;
  return found.sort((a, b) => rankOf(a) - rankOf(b));
}

export function Picker({ question, onClose }: { question: Question; onClose: () => void }) {
  const id = useId();
  const list = useRef<HTMLUListElement>(null);
  const [query, setQuery] = useState('');
  const [place, setPlace] = useState(0);
  const all = useMemo(() => question.offers(query), [question, query]);
  const offers = all.slice(0, MOST_SHOWN);
  const current = offers.at(place);
  useEffect(
    () => void list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' }),
    [place, query],
  );

  function pick(offer: Offer | undefined) {
    if (!offer) return;
    onClose();
    offer.pick();
  }

  function onKeyDown(event: KeyboardEvent) {
    event.stopPropagation();
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (step) setPlace(Math.max(0, Math.min(place + step, offers.length - 1)));
    else if (event.key === 'Enter') pick(current);
    else if (event.key === 'Escape' || event.key === 'Tab') onClose();
    else return;
    event.preventDefault();
  }

  return (
    <div
      className="graph-shade"
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
    >
      <div className="graph-picker" role="dialog" aria-label={question.title} onKeyDown={onKeyDown}>
        <input
          autoFocus
          role="combobox"
          aria-label={question.title}
          aria-expanded
          aria-controls={id}
          aria-activedescendant={current && `${id}-${place}`}
          placeholder={question.title}
          spellCheck={false}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setPlace(0);
          }}
        />
        <div className="graph-picker-body">
          <ul ref={list} id={id} role="listbox" tabIndex={-1}>
            {offers.flatMap((offer, i) => [
              !query.trim() && offer.group !== offers[i - 1]?.group && (
                <li key={`group ${i}`} role="presentation">
                  {offer.group}
                </li>
              ),
              <li
                key={i}
                id={`${id}-${i}`}
                role="option"
                aria-selected={i === place}
                onPointerMove={() => setPlace(i)}
                onClick={() => pick(offer)}
              >
                {offer.tone && <i style={{ '--tone': `var(--${offer.tone})` } as CSSProperties} />}
                {offer.label} <span className="faint">{offer.detail}</span>
              </li>,
            ])}
            {!offers.length && <li role="presentation">Nothing matches.</li>}
            {all.length > offers.length && (
              <li role="presentation">Type to find the other {all.length - offers.length}.</li>
            )}
          </ul>
          {current?.help && <div className="graph-picker-help">{current.help()}</div>}
        </div>
      </div>
    </div>
  );
}
