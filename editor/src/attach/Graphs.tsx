// The selected actor's graphs: one drawn and lit, beside what it holds and waits for.
import { useState } from 'react';
import { GraphViewer } from '../graphs';
import { activityOf } from './lighting';
import { stopOnShow, useAttach } from './state';

export function Graphs() {
  const actor = useAttach((state) => state.actor);
  const stop = useAttach(stopOnShow);
  const [choice, setChoice] = useState('');
  const graphs = actor ? activityOf(actor, stop) : [];
  const shown = graphs.find(({ stoppedAt }) => stoppedAt) ?? graphs.find(({ graph }) => graph === choice) ?? graphs[0];
  if (!shown) return <p className="attach-body empty">{actor?.name} has no graph running.</p>;
  const facts = [...shown.active.map(({ node, note }) => [node, note]), ...Object.entries(shown.variables ?? {}).map(([name, value]) => [`$${name}`, value])];
  return (
    <>
      <div className="attach-filter">
        <select aria-label="Graph" value={shown.graph} onChange={({ target }) => setChoice(target.value)}>
          {graphs.map(({ graph }) => (
            <option key={graph}>{graph}</option>
          ))}
        </select>
      </div>
      <div className="attach-body attach-graph">
        <div>
          <GraphViewer graph={shown.graph} />
        </div>
        <dl aria-label="Waiting nodes and variables">
          {facts.map(([name, value], index) => (
            <div key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
    </>
  );
}
