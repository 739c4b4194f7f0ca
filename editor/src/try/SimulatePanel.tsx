import { useMemo, useState } from 'react';
import { showPanel } from '../shell/layout';
import { jumpTo, useDocuments } from '../store/documents';
import { countText, numberText, searchFor } from '../views';
import { NoScenario, ProblemList, ScenarioSelect } from './controls';
import { changedLines, type ChangedLine } from './edits';
import { measureOf, ResultsTable, subjectOf } from './ResultsTable';
import { isSame, sourcesOf, useChoice } from './scenarios';
import { pin, simulate, stopSimulating, useSimulations, type History } from './simulations';
import { compare, type Comparison, type Results } from './statistics';

const MOST_CHANGED_LINES = 40;

function isChanged({ verdict }: Comparison): boolean {
  return verdict === 'changed' || verdict === 'new' || verdict === 'gone';
}

function Status({ path, visible }: { path: string; visible: boolean }) {
  const { running, ended, histories } = useSimulations();
  const latest = histories.get(path)?.latest;
  const isStale = useDocuments(() => visible && latest !== undefined && !isSame(latest.sources, sourcesOf(path)));
  if (running) {
    const { done, runs, secondsLeft } = running;
    const left = secondsLeft === undefined ? '' : `, about ${Math.ceil(secondsLeft)} s to go`;
    return (
      <span className="try-status faint">
        <progress aria-label="Runs" max={runs || 1} value={done} /> {done.toLocaleString('en')} of {countText(runs, 'run')}
        {running.path === path ? left : ` of ${running.path}`}
      </span>
    );
  }
  const failure = ended?.path === path && ended.failure;
  const fresh = latest && `${countText(latest.results.runs, 'run')} played.`;
  return (
    <span role="status" className={`try-status ${failure || isStale ? 'try-warn' : 'faint'}`}>
      {[failure, isStale ? 'The content has changed since these results.' : !failure && fresh].filter(Boolean).join(' ')}
    </span>
  );
}

function Extremes({ results }: { results: Results }) {
  const duration = results.statistics.find(({ measure }) => measure === 'duration');
  const watch = (label: string, seconds: number | null | undefined, seed: string | undefined) => {
    const play = () => {
      useChoice.setState({ seed });
      showPanel('try');
    };
    return seed !== undefined && <button onClick={play} title={`Play seed ${seed} in Try`}>{`${label}, ${numberText(seconds ?? 0, 4)} s`}</button>;
  };
  return (
    <section>
      <h3>Watch a fight</h3>
      <p className="try-buttons">
        {watch('The shortest', duration?.least, duration?.least_seed)}
        {watch('The longest', duration?.most, duration?.most_seed)}
      </p>
    </section>
  );
}

function marked({ parts }: ChangedLine) {
  return parts.map((part, index) => (index % 2 && part ? <b key={index}>{part}</b> : part));
}

function Changes({ path, history: { before, latest, isPinned }, rows }: { path: string; history: History; rows: Comparison[] }) {
  const lines = useMemo(() => (before ? changedLines(before.sources, latest.sources) : []), [before, latest]);
  if (!before) return <p className="faint">Change the content and simulate again, to see these results beside the new ones.</p>;
  const changed = rows.filter(isChanged).length;
  return (
    <>
      <p className="try-summary">
        <b>{changed ? `${changed} of ${countText(rows.length, 'statistic')} changed` : 'Nothing changed'} by more than chance,</b> between{' '}
        {countText(before.results.runs, 'run')} before and {latest.results.runs.toLocaleString('en')} now.
      </p>
      <label title="Later simulations are set beside this one, and not beside the last">
        <input type="checkbox" checked={isPinned} onChange={() => pin(path, !isPinned)} /> Keep this “before”
      </label>
      <section>
        <h3>What was edited</h3>
        {!lines.length && <p className="faint">The text is the same.</p>}
        <ul className="try-edits">
          {lines.slice(0, MOST_CHANGED_LINES).map((line, index) => (
            <li key={index} title={`${line.path}:${line.line}`}>
              {line.isAdded ? (
                <button className="quiet" onClick={() => jumpTo(line.path, line)}>
                  <ins>+ {marked(line)}</ins>
                </button>
              ) : (
                <del>− {marked(line)}</del>
              )}
            </li>
          ))}
          {lines.length > MOST_CHANGED_LINES && <li className="faint">and {lines.length - MOST_CHANGED_LINES} more lines</li>}
        </ul>
      </section>
    </>
  );
}

function Compared({ path, history, query, onlyChanged }: { path: string; history: History; query: string; onlyChanged: boolean }) {
  const { before, latest } = history;
  const rows = useMemo(() => compare(before?.results, latest.results), [before, latest]);
  const table = useMemo(() => {
    const matches = searchFor(query);
    const wanted = rows.filter((row) => (!onlyChanged || !before || isChanged(row)) && matches(`${subjectOf(row.about)} ${measureOf(row.about)}`));
    return <ResultsTable rows={wanted} isCompared={before !== undefined} />;
  }, [rows, query, onlyChanged, before]);
  return (
    <div className="try-compared">
      <aside>
        <Changes path={path} history={history} rows={rows} />
        <Extremes results={latest.results} />
      </aside>
      <div className="try-table" tabIndex={0} role="region" aria-label="Results">
        {table}
      </div>
    </div>
  );
}

export function SimulatePanel({ visible }: { visible: boolean }) {
  const path = useChoice((choice) => choice.path);
  const { running, ended, histories } = useSimulations();
  const [runs, setRuns] = useState('1000');
  const [query, setQuery] = useState('');
  const [onlyChanged, setOnlyChanged] = useState(false);
  if (path === null && !running) return <NoScenario />;
  const subject = path ?? running!.path;
  const history = histories.get(subject);
  const start = () => void simulate(subject, runs);
  return (
    <div className="try" aria-busy={running !== undefined}>
      <div className="toolbar">
        <ScenarioSelect />
        <label>
          Runs{' '}
          <input
            className="try-number"
            type="number"
            min={0}
            step={1000}
            value={runs}
            onChange={(event) => setRuns(event.target.value)}
            onKeyDown={(event) => event.key === 'Enter' && start()}
          />
        </label>
        <button className={running ? 'try-go' : 'try-go primary'} onClick={running ? stopSimulating : start}>
          {running ? 'Stop' : 'Simulate'}
        </button>
        <Status path={subject} visible={visible} />
        {history?.before && (
          <label>
            <input type="checkbox" checked={onlyChanged} onChange={() => setOnlyChanged(!onlyChanged)} /> Only what changed
          </label>
        )}
        {history && <input type="search" aria-label="Filter statistics" placeholder="Filter" value={query} onChange={(event) => setQuery(event.target.value)} />}
      </div>
      {ended?.path === subject && <ProblemList problems={ended.problems} />}
      {history ? (
        <Compared path={subject} history={history} query={query} onlyChanged={onlyChanged} />
      ) : (
        <div className="empty">
          <p>Plays the fight with many seeds, over your unsaved text, and sets the results beside the last ones.</p>
        </div>
      )}
    </div>
  );
}
