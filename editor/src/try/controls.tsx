// What Try and Simulate both show.
import { jumpTo, useDocuments } from '../store/documents';
import type { Reported } from '../store/problems';
import { useChoice } from './scenarios';

export function ScenarioSelect() {
  const paths = useChoice((choice) => choice.paths);
  const path = useChoice((choice) => choice.path);
  return (
    <select className="try-scenario" aria-label="Scenario" value={path ?? ''} onChange={(event) => useChoice.setState({ path: event.target.value })}>
      {path === null && <option value="">Choose a scenario</option>}
      {paths.map((each) => (
        <option key={each} value={each}>
          {each}
        </option>
      ))}
    </select>
  );
}

export function NoScenario() {
  const hasAny = useChoice((choice) => choice.paths.length > 0);
  return (
    <div className="empty">
      <p>
        This file has no <code>scenario</code>, and none loads it. Give it one, with <code>actors</code> and a <code>script</code> or{' '}
        <code>priorities</code>
        {hasAny ? ', or choose another:' : '.'}
      </p>
      {hasAny && <ScenarioSelect />}
    </div>
  );
}

export function hasPlace(problem: Reported): problem is Reported & { path: string } {
  return problem.path !== null && useDocuments.getState().docs.has(problem.path);
}

/** Each leads to its line, and `onChoose` may do more. */
export function ProblemList({ problems, onChoose }: { problems: Reported[]; onChoose?: (problem: Reported) => void }) {
  if (!problems.length) return null;
  const choose = (problem: Reported) => {
    onChoose?.(problem);
    if (hasPlace(problem)) jumpTo(problem.path, problem);
  };
  return (
    <ul className="try-problems" aria-label="Problems of the play">
      {problems.map((problem, index) => (
        <li key={index}>
          <button className="quiet" onClick={() => choose(problem)}>
            <b className={problem.warning ? 'try-warn' : 'try-bad'}>{problem.line ? `Line ${problem.line}` : problem.warning ? 'Warning' : 'Error'}</b>
            <span className="try-message">{problem.message}</span>
            <span className="faint">{problem.path}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
