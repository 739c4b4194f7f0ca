// The selected actor: its attributes and why, what it holds, and ways to change it.
import { useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import { IconButton } from '../shell/Icon';
import { jumpToDefinition } from '../store/definitions';
import { ActorCard, explanationOf, numberText, viewsRoot } from '../views';
import { ChangeForm } from './ChangeForm';
import { change, setBreakpoint, want } from './connection';
import { secondsText, withFewerDigits } from './lighting';
import { WORLD, type Actor } from './protocol';
import { useAttach } from './state';

/** The report's own card, with its explanation apart, so that a long list cannot push that out of view. */
function Attributes({ actor: { attributes = [], explained = '', why = [] } }: { actor: Actor }) {
  const listHost = useRef<HTMLDivElement>(null);
  const whyHost = useRef<HTMLDivElement>(null);
  const parts = useRef<{ card: ActorCard; why: ShadowRoot; shown?: string }>(null);
  useEffect(() => {
    parts.current = { card: new ActorCard((attribute) => want({ attribute })), why: viewsRoot(whyHost.current!) };
    viewsRoot(listHost.current!).append(parts.current.card.element);
  }, []);
  useEffect(() => {
    const now = parts.current!;
    const facts = JSON.stringify([attributes, explained, why]);
    // Drawing the same again would clear a selection of its text.
    if (now.shown === facts) return;
    now.shown = facts;
    now.card.show({ attributes, chosen: explained, why: [], held: {} });
    now.why.replaceChildren(...(why.length ? explanationOf(explained, why) : []));
  });
  useEffect(() => {
    parts.current!.card.element.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [explained, why.length]);
  return (
    <div className="attach-attributes">
      <div ref={listHost} />
      <div ref={whyHost} />
    </div>
  );
}

/** It never shrinks, so that what is under it does not jump from under the pointer as effects come and go. */
function Steady({ children }: { children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current!.style.minHeight = `${box.current!.offsetHeight}px`;
  });
  return (
    <div ref={box} className="attach-steady">
      {children}
    </div>
  );
}

function Holdings({ heading, children }: { heading: string; children: ReactNode[] }) {
  return (
    children.length > 0 && (
      <>
        <h3>{heading}</h3>
        <ul aria-label={heading}>{children}</ul>
      </>
    )
  );
}

interface HeldProps {
  name: string;
  /** Of a file, where it may be defined. */
  section?: string;
  remarks: (string | false | undefined)[];
  end?: string;
  children?: ReactNode;
}

function Held({ name, section, remarks, end, children }: HeldProps) {
  return (
    <li>
      <div>
        {section ? (
          <button className="attach-link" tabIndex={-1} title="Go to its definition" onClick={() => jumpToDefinition(section, name)}>
            {name}
          </button>
        ) : (
          name
        )}{' '}
        <span className="faint">{withFewerDigits(remarks.filter(Boolean).join(', '))}</span>
      </div>
      <span>{end}</span>
      {children}
    </li>
  );
}

const levelText = (level: number) => level !== 1 && `level ${numberText(level)}`;

function AllHoldings({ actor }: { actor: Actor }) {
  const { id, runs = [], effects = [], tags = [], abilities = [] } = actor;
  // A past frame's serials may mean nothing now.
  const isFixed = useAttach(({ game, frame }) => !!game?.cannot.change || frame !== null);
  const other = useAttach((state) => state.other);
  const breakpoints = useAttach((state) => state.game?.breakpoints);
  const ender = (label: string, verb: string, given: Record<string, string | boolean>) => (
    <IconButton icon="close" label={label} disabled={isFixed} onClick={() => change(verb, id, given)} />
  );
  return (
    <div className="attach-held">
      <Steady key={id}>
        <Holdings heading="Runs">
          {runs.map(({ serial, name, text, target, committed, elapsed }) => (
            <Held
              key={serial}
              name={name}
              section="abilities"
              remarks={[text.slice(name.length + 2), target && `aimed at ${target}`, committed && 'committed']}
              end={secondsText(elapsed)}
            >
              {ender(`Cancel ${name}`, 'cancel', { serial })}
            </Held>
          ))}
        </Holdings>
        <Holdings heading="Effects">
          {effects.map(({ serial, name, stacks, level, source, inhibited, variables, left }) => (
            <Held
              key={serial}
              name={name}
              section="effects"
              remarks={[stacks > 1 && `×${stacks}`, levelText(level), source && `from ${source}`, inhibited && 'inhibited', variables]}
              end={left === undefined ? '' : `${secondsText(left)} left`}
            >
              {ender(`Remove ${name}`, 'remove', { serial })}
            </Held>
          ))}
        </Holdings>
        <Holdings heading="Tags">
          {tags.map(({ name, count, loose }) => (
            <Held key={name} name={name} remarks={[count > 1 && `×${count}`, loose > 0 && 'loose']}>
              {loose > 0 && ender(`Remove ${name}`, 'tag', { name, on: false })}
            </Held>
          ))}
        </Holdings>
      </Steady>
      <Holdings heading="Abilities">
        {abilities.map(({ serial, name, level, refused }) => {
          const isSet = !!breakpoints?.some((point) => point.ability === name && point.actor === id);
          return (
            <Held key={serial} name={name} section="abilities" remarks={[levelText(level), refused?.trim().replaceAll('\n', '; ')]}>
              <button className="quiet" aria-label={`Use ${name}`} disabled={isFixed} onClick={() => change('activate', id, { name, target: other?.id })}>
                Use
              </button>
              <button
                className="quiet square attach-break"
                aria-label={`Break on ${name}`}
                title={`Break when ${actor.name} uses ${name}`}
                aria-pressed={isSet}
                onClick={() => setBreakpoint({ ability: name, actor: id }, !isSet)}
              />
              {ender(`Revoke ${name}`, 'revoke', { serial })}
            </Held>
          );
        })}
      </Holdings>
    </div>
  );
}

function Heading({ actor: { id, name, team, owner, position } }: { actor: Actor }) {
  const other = useAttach((state) => state.other);
  const isOther = other?.id === id;
  const facts = [team && `team ${team}`, owner && `owned by ${owner}`, position?.some(Boolean) && `at ${position.map((n) => n.toFixed(1)).join(', ')}`];
  return (
    <header>
      <h2>{name}</h2>
      <span className="faint">{facts.filter(Boolean).join(' · ')}</span>
      {other && !isOther && <span className="faint">Target: {other.name}</span>}
      <button
        className="quiet"
        aria-pressed={isOther}
        title="Abilities that you use are aimed at it, and effects that you apply come from it"
        onClick={() => useAttach.setState({ other: isOther ? null : { id, name } })}
      >
        Make target
      </button>
    </header>
  );
}

export function ActorPane() {
  const actor = useAttach((state) => state.actor);
  const isPast = useAttach((state) => state.frame !== null);
  if (!actor || actor.id === WORLD) return null;
  return (
    <section className="attach-actor" aria-label="Selected actor">
      {actor.exists ? (
        <>
          <Heading actor={actor} />
          <div className="attach-facts">
            <Attributes actor={actor} />
            <AllHoldings actor={actor} />
          </div>
          <ChangeForm actor={actor} />
        </>
      ) : (
        <p className="empty">
          {actor.name} is {isPast ? 'not in this frame' : 'no longer in the game'}.
        </p>
      )}
    </section>
  );
}
