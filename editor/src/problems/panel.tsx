import './problems.css';
import type { Panel } from '../shell/panels';
import { jumpTo, useDocuments } from '../store/documents';
import { setCheckOptions, useProblems, type CheckOptions, type Problem } from '../store/problems';

const MOST_SHOWN = 500;

function Badge() {
  const problems = useProblems((state) => state.problems);
  const kind = problems.some((problem) => !problem.warning) ? 'bad' : 'warn';
  return problems.length > 0 && <span className={`count count-${kind}`}>{problems.length}</span>;
}

function Row({ problem }: { problem: Problem }) {
  const { path, line, kind, name, message, warning } = problem;
  return (
    <li>
      <button className="quiet" onClick={() => jumpTo(path, problem)}>
        <span className={warning ? 'problems-warning' : 'problems-error'}>{warning ? 'Warning' : 'Error'}</span>
        <span className="problems-message">
          {kind && <span className="faint">{name ? `${kind} ${name}: ` : `${kind}: `}</span>}
          {message}
        </span>
        <span className="faint">{line ? `${path}:${line}` : path}</span>
      </button>
    </li>
  );
}

function Option({ name, title, children }: { name: keyof CheckOptions; title: string; children: string }) {
  const on = useProblems((state) => state.options[name]);
  return (
    <label title={title}>
      <input type="checkbox" checked={on} onChange={() => setCheckOptions({ [name]: !on })} /> {children}
    </label>
  );
}

function ProblemsPanel() {
  const { problems, settled, checked, options } = useProblems();
  const current = useDocuments((state) => state.current);
  const count = useDocuments((state) => state.docs.size);
  const sorted = [...problems].sort((a, b) => Number(b.path === current) - Number(a.path === current) || Number(a.warning) - Number(b.warning));
  return (
    <div className="problems" aria-busy={!settled}>
      {problems.length ? (
        <ul aria-label="Problems">
          {sorted.slice(0, MOST_SHOWN).map((problem, i) => (
            <Row key={i} problem={problem} />
          ))}
          {problems.length > MOST_SHOWN && <li className="faint">and {problems.length - MOST_SHOWN} more</li>}
        </ul>
      ) : (
        <p className="empty">{checked ? `No problems in ${count === 1 ? 'this file' : `${count} files`}.` : 'Checking…'}</p>
      )}
      <div className="problems-foot faint">
        {(options.native || problems.some((problem) => problem.mayBeNative)) && (
          <Option name="native" title="To check those names too, start gaskit edit with --plugin">
            Take unknown actions, bodies and functions for the game’s C
          </Option>
        )}
        {count > 1 && (
          <Option name="together" title="For a game that loads every file, where they use one another’s names with no include">
            Check all files as one game
          </Option>
        )}
      </div>
    </div>
  );
}

export const panels: Panel[] = [
  { id: 'problems', title: 'Problems', place: 'below', order: 0, component: ProblemsPanel, badge: Badge },
];
