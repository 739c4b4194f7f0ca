import { useEffect, useRef, type RefObject } from 'react';
import { isScalar, visit } from 'yaml';
import { showActivity } from '../graphs/activity';
import { showPanel, useLayout } from '../shell/layout';
import { entriesOf, filesLoadedWith, findDefinition, type Definition } from '../store/definitions';
import { useDisk } from '../store/disk';
import { jumpTo, select, useDocuments } from '../store/documents';
import type { Reported } from '../store/problems';
import { isYaml, parsed } from '../store/yaml';
import { countText, numberText, ReportViews, style, type Data, type Entry, type Viewpoint } from '../views';
import { hasPlace, NoScenario, ProblemList, ScenarioSelect } from './controls';
import { useChoice } from './scenarios';
import { activityAt } from './signals';
import { keepPlaying, playIfChanged, stop, useTrial, type Outcome } from './trial';

/** A report has each problem as a note, which is its place and then its message. */
function isNoteOf(entry: Entry, { line, column, message }: Reported): boolean {
  return entry.kind === 'note' && entry.text.includes(`:${line}:${column}:`) && entry.text.endsWith(message);
}

/** The node that a signal has reached, or the sub-graph that holds it. */
function nodeOf({ graph, to }: NonNullable<Entry['wire']>): Definition | undefined {
  const found = findDefinition('graphs', graph);
  const doc = found && useDocuments.getState().docs.get(found.path);
  const nodes = doc ? entriesOf(parsed(doc).getIn(['graphs', found.name, 'nodes'], true), 'nodes', doc.path) : [];
  return nodes.find(({ name }) => name === to.split('/')[0]) ?? found;
}

function linkOf(entry: Entry) {
  const { wire } = entry;
  if (wire && findDefinition('graphs', wire.graph)) {
    const follow = () => {
      const node = nodeOf(wire);
      if (node) select(node.path, node, 'try');
      showPanel('graph');
    };
    return { label: 'Show in the graph', follow };
  }
  const problem = useTrial.getState().problems.find((each) => isNoteOf(entry, each));
  return problem && hasPlace(problem) ? { label: `Go to line ${problem.line}`, follow: () => jumpTo(problem.path, problem) } : undefined;
}

function light(view: Viewpoint): void {
  showActivity('try', activityAt(view));
}

function Report({ report, isOld, views }: { report: Data; isOld: boolean; views: RefObject<ReportViews | null> }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (views.current) views.current.show(report);
    else views.current = new ReportViews(host.current!, style, report, { isHeaded: true, onMoment: light, linkOf });
  }, [report, views]);
  useEffect(
    () => () => {
      views.current = null;
      showActivity('try', null);
    },
    [views],
  );
  return <div className={isOld ? 'try-report try-old' : 'try-report'} ref={host} />;
}

/** A play also counts a check for each effect or ability that was not refused, which its author never wrote. */
function hasExpectation(path: string): boolean {
  let found = false;
  for (const loaded of filesLoadedWith(path).filter(isYaml)) {
    const doc = useDocuments.getState().docs.get(loaded);
    if (doc) visit(parsed(doc), { Pair: (_, { key }) => void (found ||= isScalar(key) && /^(expect(_\w+)?|refused)$/i.test(String(key.value))) });
  }
  return found;
}

function outcomeText({ checks, failures, fought, winner, seconds, timed_out }: Outcome, hasError: boolean, expects: boolean): string {
  const verdict = failures ? `${failures} of ${countText(checks, 'check')} failed` : `${countText(checks, 'check')} passed`;
  const fight = `${winner === null ? 'A draw' : `Won by ${winner}`} after ${numberText(seconds, 4)} s${timed_out ? ', at the time limit' : ''}`;
  const parts = [(failures > 0 || (expects && checks > 0)) && verdict, fought && fight, hasError && 'Ended by an error'];
  return parts.filter(Boolean).join(' · ') || 'Played';
}

function Status() {
  const { phase, reached, outcome, problems, error, shown, standIn } = useTrial();
  const say = (text: string, className = 'faint') => (
    <span role="status" className={`try-status ${className}`}>
      {text}
    </span>
  );
  const old = shown?.isOld ? ' The last play is shown.' : '';
  if (phase === 'playing') return say(reached ? `Playing: at ${numberText(reached.seconds, 4)} s, line ${reached.line}…` : 'Playing…');
  if (phase === 'stopped') return say(`Stopped.${old}`);
  if (error) return say(`Not played: ${error.replace(/\.$/, '')}.${old}`, 'try-bad');
  if (!outcome) return say(problems.length ? `It does not load.${old}` : '', 'try-bad');
  const errors = problems.filter((problem) => !problem.warning).length;
  const text = outcomeText(outcome, errors > outcome.failures, shown !== undefined && hasExpectation(shown.path));
  if (standIn) return say(`${text}, with no C code`, errors ? 'try-bad' : 'try-warn');
  return say(text, errors ? 'try-bad' : 'try-good');
}

function Setting({ name, title, children }: { name: 'trace' | 'standIn'; title: string; children: string }) {
  const isOn = useTrial((trial) => trial[name]);
  const toggle = () => {
    useTrial.setState({ [name]: !isOn });
    playIfChanged();
  };
  return (
    <label title={title}>
      <input type="checkbox" checked={isOn} onChange={toggle} /> {children}
    </label>
  );
}

export function TryPanel() {
  // It goes on while a graph fills the window, so that the graph stays lit.
  const isOpen = useLayout((layout) => layout.below === 'try');
  const { path, seed } = useChoice();
  const { phase, shown, problems, needsC, standIn } = useTrial();
  const hasPlugin = useDisk((disk) => disk.project?.plugin);
  const views = useRef<ReportViews | null>(null);
  useEffect(() => {
    if (!isOpen) return;
    const end = keepPlaying();
    if (views.current) light(views.current.view);
    return () => {
      end();
      showActivity('try', null);
    };
  }, [isOpen]);
  if (path === null) return <NoScenario />;

  const showMoment = (problem: Reported) => {
    const note = views.current?.view.model.notes.find((entry) => isNoteOf(entry, problem));
    if (note) views.current?.view.seek(note, note);
  };
  const isPlaying = phase === 'playing';
  return (
    <div className="try" aria-busy={isPlaying}>
      <div className="toolbar">
        <ScenarioSelect />
        <label>
          Seed <input className="try-number" type="number" min={0} value={seed} onChange={(event) => useChoice.setState({ seed: event.target.value })} />
        </label>
        <button className="try-go" onClick={isPlaying ? stop : () => playIfChanged({ always: true })}>
          {isPlaying ? 'Stop' : 'Play again'}
        </button>
        <Status />
        {(needsC || standIn) && (
          <Setting name="standIn" title="The game’s own functions, bodies and nodes then do nothing">
            Stand in for C code
          </Setting>
        )}
        <Setting name="trace" title="Log each step and trigger with its values, under Everything">
          Trace steps
        </Setting>
      </div>
      <ProblemList problems={problems} onChoose={showMoment} />
      {needsC && !hasPlugin && (
        <p className="try-hint faint">
          If these are names of the game’s C code, start <code>gaskit edit</code> with <code>--plugin</code>, or stand in for it.
        </p>
      )}
      {shown && <Report key={shown.path} report={shown.report} isOld={shown.isOld} views={views} />}
    </div>
  );
}
