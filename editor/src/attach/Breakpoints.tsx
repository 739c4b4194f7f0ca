// The game's breakpoints, and a way to add one by name.
import { useState, type FormEvent } from 'react';
import { IconButton } from '../shell/Icon';
import { countText } from '../views';
import { setBreakpoint } from './connection';
import { NameField } from './NameField';
import type { Breakpoint } from './protocol';
import { useAttach } from './state';

function titleOf({ ability, graph, node, actorName }: Breakpoint): string {
  return `${ability ?? `${graph}: ${node}`}${actorName ? `, by ${actorName}` : ''}`;
}

function submit(event: FormEvent<HTMLFormElement>) {
  event.preventDefault();
  const fields = [...new FormData(event.currentTarget)].map(([key, value]) => [key, String(value).trim()]);
  setBreakpoint(Object.fromEntries(fields), true);
}

export function Breakpoints() {
  const breakpoints = useAttach((state) => state.game?.breakpoints) ?? [];
  const names = useAttach((state) => state.names);
  const [kind, setKind] = useState('ability');
  return (
    <div className="attach-body attach-breakpoints">
      {breakpoints.length ? (
        <div className="attach-held">
          <ul aria-label="Breakpoints">
            {breakpoints.map((point) => (
              <li key={`${titleOf(point)} ${point.actor}`}>
                <div>{titleOf(point)}</div>
                <span className="faint">{point.exists ? countText(point.hits, 'hit') : 'no longer in the game'}</span>
                <IconButton icon="close" label={`Clear ${titleOf(point)}`} onClick={() => setBreakpoint(point, false)} />
              </li>
            ))}
          </ul>
        </div>
      ) : (
        <p className="empty">Add one here, beside an actor’s ability, or on a node of a graph. The game stops at the end of the frame that hits it.</p>
      )}
      <form className="toolbar attach-form" aria-label="Add a breakpoint" onSubmit={submit}>
        <select aria-label="Break on" value={kind} onChange={({ target }) => setKind(target.value)}>
          <option value="ability">Ability</option>
          <option value="graph">Node</option>
        </select>
        {kind === 'ability' ? (
          <NameField key={kind} name="ability" label="Ability" choices={names?.abilities} />
        ) : (
          <>
            <NameField name="graph" label="Graph" choices={names?.graphs} />
            <NameField name="node" label="Node" />
          </>
        )}
        <button className="primary">Break</button>
      </form>
    </div>
  );
}
