// The library's problems, as marks on the text.
import { forEachDiagnostic, setDiagnostics, type Action, type Diagnostic } from '@codemirror/lint';
import type { EditorView } from '@codemirror/view';
import { dispatch, stateOf } from '../store/documents';
import { useProblems, type Problem } from '../store/problems';

/** Only where the mark is on the very word that the library has refused. */
function suggestionsFor({ message }: Problem, marked: string): Action[] {
  const insert = /did you mean '([^']+)'\?/.exec(message)?.[1];
  if (insert === undefined || !message.includes(`'${marked}'`)) return [];
  return [{ name: `Use ${insert} (Ctrl+.)`, apply: (view, from, to) => view.dispatch({ changes: { from, to, insert } }) }];
}

/** The problems must be those of the text as it is. The marks then move with its changes. */
export function markProblems(path: string): void {
  const state = stateOf(path);
  const { problems } = useProblems.getState();
  if (!state) return;
  const marks = problems
    .filter((problem) => problem.path === path && problem.to <= state.doc.length)
    .map((problem): Diagnostic => {
      const { from, to, message, warning } = problem;
      const actions = state.readOnly ? [] : suggestionsFor(problem, state.sliceDoc(from, to));
      return { from, to, message, severity: warning ? 'warning' : 'error', actions };
    });
  dispatch(path, setDiagnostics(state, marks));
}

export function takeSuggestion(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  let take: (() => void) | undefined;
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    if (actions?.length && from <= head && head <= to) take = () => actions[0].apply(view, from, to);
  });
  take?.();
  return take !== undefined;
}
