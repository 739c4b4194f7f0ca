import './problems.css';
import type { Panel } from '../shell/panels';
import { useDisk } from '../store/disk';
import { jumpTo, useDocuments } from '../store/documents';
import { useProblems, type Problem } from '../store/problems';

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

function ProblemsPanel() {
  const { problems, settled, together } = useProblems();
  const current = useDocuments((state) => state.current);
  const count = useDocuments((state) => state.docs.size);
  const plugin = useDisk((disk) => disk.project?.plugin);
  const sorted = [...problems].sort((a, b) => Number(b.path === current) - Number(a.path === current));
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
        <p className="empty">{settled ? `No problems in ${count === 1 ? 'this file' : `${count} files`}.` : 'Checking…'}</p>
      )}
      <div className="problems-foot faint">
        <span>{!plugin && 'Names of C code are not checked without --plugin.'}</span>
        {count > 1 && (
          <label title="For a game that loads every file, where they use one another’s names with no include">
            <input type="checkbox" checked={together} onChange={() => useProblems.setState({ together: !together })} />{' '}
            Check all files as one game
          </label>
        )}
      </div>
    </div>
  );
}

export const panels: Panel[] = [
  { id: 'problems', title: 'Problems', place: 'below', order: 0, component: ProblemsPanel, badge: Badge },
];
