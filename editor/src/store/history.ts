// A file's undo history. It has only the user's own edits, which are mapped over changes made outside.
import { history, historyField, invertedEffects, redo, undo } from '@codemirror/commands';
import { Annotation, Compartment, EditorState, StateEffect, type ChangeSet, type StateCommand, type Transaction } from '@codemirror/state';

/** Whether an edit joins the step before it. */
export const merged = Annotation.define<boolean>();

/** Marks the step that gave up unsaved text in a conflict. Undoing it brings the conflict back with the text. */
export const conflict = StateEffect.define<{ forkedFrom: string; isOpen: boolean }>();

const trimmed = new Compartment();
const FIELDS = { history: historyField };

export const ownHistory = [
  history({ minDepth: 1000, joinToEvent: (transaction, adjacent) => transaction.annotation(merged) ?? adjacent }),
  invertedEffects.of(({ effects }) => effects.filter((one) => one.is(conflict)).map(({ value }) => conflict.of({ ...value, isOpen: !value.isOpen }))),
  trimmed.of([]),
];

/** Whether both change the same word or number. */
function collides({ changes, startState: { doc } }: Transaction, outside: ChangeSet): boolean {
  const isWord = (at: number) => /[\p{L}\p{N}_.-]/u.test(doc.sliceString(at, at + 1));
  let found = false;
  changes.iterChangedRanges((from, to) => {
    while (from > 0 && isWord(from - 1)) from--;
    while (isWord(to)) to++;
    found ||= outside.touchesRange(from, to) !== false;
  });
  return found;
}

/** How many steps there are before the first that collides. Undefined if none does. */
function countClearSteps(state: EditorState, travel: StateCommand, outside: ChangeSet): number | undefined {
  for (let count = 0; ; count++) {
    const steps: Transaction[] = [];
    if (!travel({ state, dispatch: (step) => steps.push(step) })) return undefined;
    if (collides(steps[0], outside)) return count;
    outside = outside.map(steps[0].changes);
    state = steps[0].state;
  }
}

/**
 * Ends the history at an edit that an outside change rewrites, since undoing that would run the two together: 120 and 150
 * would give 120150. Undefined if there is no such edit.
 */
export function trimHistory(state: EditorState, outside: ChangeSet): StateEffect<unknown> | undefined {
  const json = state.toJSON(FIELDS) as { history: Record<'done' | 'undone', unknown[]> };
  const bare = () => EditorState.fromJSON(json, { extensions: history() }, FIELDS);
  const [done, undone] = [undo, redo].map((travel) => countClearSteps(bare(), travel, outside));
  if (done === undefined && undone === undefined) return undefined;
  const latest = (steps: unknown[], count = steps.length) => steps.slice(steps.length - count);
  json.history = { done: latest(json.history.done, done), undone: latest(json.history.undone, undone) };
  const kept = bare().field(historyField);
  return trimmed.reconfigure(historyField.init(() => kept));
}
