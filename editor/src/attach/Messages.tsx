// What the game has to say: why it has stopped, what it will not do, and what came of a reload.
import type { ReactNode } from 'react';
import { IconButton } from '../shell/Icon';
import { jumpTo, useDocuments } from '../store/documents';
import type { Game, Reload } from './protocol';
import { stopOnShow, useAttach } from './state';

function Message({ tone, dismiss, children }: { tone: string; dismiss?: () => void; children: ReactNode }) {
  return (
    <div className={`attach-message attach-${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <div>{children}</div>
      {dismiss && <IconButton icon="close" label="Dismiss" onClick={dismiss} />}
    </div>
  );
}

/** The game has its own way to the files, so this is the longest of the editor's paths that its path ends with. */
function editorsPath(file: string): string | undefined {
  const whole = `/${file.replaceAll('\\', '/')}`;
  const paths = [...useDocuments.getState().docs.keys()].filter((path) => whole.endsWith(`/${path}`));
  return paths.sort((a, b) => b.length - a.length)[0];
}

function ReloadProblem({ problem: { file, line, column, text, message, warning } }: { problem: Reload['problems'][number] }) {
  const path = file && editorsPath(file);
  if (!path || !line) return <li>{text}</li>;
  return (
    <li>
      <button className="attach-link" onClick={() => jumpTo(path, { line, column })}>
        {path}:{line}
      </button>{' '}
      {warning && 'Warning: '}
      {message}
    </li>
  );
}

function ReloadMessage({ reload: { failure, changed, problems } }: { reload: Reload }) {
  const hasErrors = problems.some(({ warning }) => !warning);
  const success = changed ? 'Reloaded.' : 'Reloaded, but nothing in the game’s content has changed. Does it read these files?';
  return (
    <Message tone={failure ? 'bad' : 'live'} dismiss={() => useAttach.setState({ reload: null })}>
      {failure ? `Not reloaded, so the game has the content that it had${hasErrors ? '.' : `: ${failure}`}` : success}
      <ul>
        {problems.map((problem, index) => (
          <ReloadProblem key={index} problem={problem} />
        ))}
      </ul>
    </Message>
  );
}

function limitsOf({ cannot: { pause, change } }: Game): string {
  if (pause && pause === change) return `Only watching: ${pause}.`;
  return [pause && `It cannot be paused: ${pause}.`, change && `It cannot be changed: ${change}.`].filter(Boolean).join(' ');
}

export function Messages() {
  const silence = useAttach((state) => state.silence);
  const refusal = useAttach((state) => state.refusal);
  const reload = useAttach((state) => state.reload);
  const failed = useAttach((state) => state.game?.failed);
  const limits = useAttach((state) => state.game && limitsOf(state.game));
  const stop = useAttach((state) => stopOnShow(state)?.text);
  return (
    <div className="attach-messages">
      {silence && <Message tone="bad">{silence}</Message>}
      {failed && <Message tone="bad">The world has stopped in mid-change, and needs a restore. Its kept frames can still be shown.</Message>}
      {limits && <Message tone="plain">{limits}</Message>}
      {stop && <Message tone="paused">Breakpoint: {stop}</Message>}
      {reload && <ReloadMessage reload={reload} />}
      {refusal && (
        <Message tone="bad" dismiss={() => useAttach.setState({ refusal: null })}>
          Refused: {refusal}
        </Message>
      )}
    </div>
  );
}
