// The open documents. Text is the only truth: every panel reads it here, and changes it with `edit`.
//
// Behind each document is a CodeMirror state, whether or not the text is on show. It has the file's
// one undo history, so typing and a panel's edits are undone in the order that they were made.
import * as commands from '@codemirror/commands';
import { presentableDiff } from '@codemirror/merge';
import { EditorState, Transaction, type Annotation, type StateCommand, type StateEffect, type TransactionSpec } from '@codemirror/state';
import { create } from 'zustand';
import { notify } from '../shell/notices';
import { merged, ownHistory, trimHistory } from './history';

export interface Doc {
  /** From the root, with `/` between names. */
  readonly path: string;
  /** With `\n` line ends, and no byte order mark. */
  readonly text: string;
  readonly dirty: boolean;
  readonly readOnly: boolean;
}

export interface Range {
  from: number;
  to: number;
}

export interface TextEdit extends Range {
  insert: string;
}

export interface Selection extends Range {
  path: string;
  /** Who chose it: 'text', 'jump', 'outline' or a panel's id. */
  by: string;
}

/** As in gas_problem: both count from 1, and the column in characters. */
export interface Place {
  line: number;
  column?: number;
}

interface Documents {
  docs: ReadonlyMap<string, Doc>;
  current: string | null;
  selection: Selection | null;
}

export const useDocuments = create<Documents>(() => ({ docs: new Map(), current: null, selection: null }));

export function currentDoc({ docs, current }: Documents = useDocuments.getState()): Doc | undefined {
  return current === null ? undefined : docs.get(current);
}

export function useCurrentDoc(): Doc | undefined {
  return useDocuments(currentDoc);
}

/** By path, for an endpoint to read in place of the files. */
export function unsavedTexts(): Record<string, string> {
  const dirty = [...useDocuments.getState().docs.values()].filter((doc) => doc.dirty);
  return Object.fromEntries(dirty.map((doc) => [doc.path, doc.text]));
}

function channel<Heard extends unknown[]>() {
  const listeners = new Set<(...heard: Heard) => void>();
  const listen = (listener: (...heard: Heard) => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  return [listen, (...heard: Heard) => listeners.forEach((listener) => listener(...heard))] as const;
}

/** Hears of each save, and of each change that was made to a file outside the editor. */
export const [onSaved, tellSaved] = channel<[path: string]>();

const [onTransactions, tellTransactions] = channel<[path: string, transactions: readonly Transaction[]]>();
export { onTransactions };

interface Backing {
  state: EditorState;
  /** The text of the file. Null if it has none, so that any text is unsaved. */
  saved: string | null;
}

const backings = new Map<string, Backing>();
/** The file that undo and redo act on: the last to be edited or opened. */
let touched: string | null = null;
let lastMerge: { path: string; key: string } | null = null;

export function stateOf(path: string): EditorState | undefined {
  return backings.get(path)?.state;
}

function publish(path: string, text: string, readOnly: boolean): void {
  const { docs } = useDocuments.getState();
  const old = docs.get(path);
  const dirty = text !== backings.get(path)!.saved;
  if (old?.text === text && old.dirty === dirty && old.readOnly === readOnly) return;
  useDocuments.setState({ docs: new Map(docs).set(path, { path, text, dirty, readOnly }) });
}

/** Every change to a document's state comes through here, the text view's too. */
export function apply(path: string, transactions: readonly Transaction[]): void {
  const backing = backings.get(path);
  if (!backing || !transactions.length) return;
  backing.state = transactions.at(-1)!.state;
  tellTransactions(path, transactions);
  const changes = transactions.filter((transaction) => transaction.docChanged);
  if (!changes.length) return;
  lastMerge = null;
  if (!changes[0].annotation(Transaction.remote)) touched = path;
  publish(path, backing.state.doc.toString(), useDocuments.getState().docs.get(path)!.readOnly);
}

export function dispatch(path: string, spec: TransactionSpec): void {
  const state = stateOf(path);
  if (state) apply(path, [state.update(spec)]);
}

/** The history joins by time. At time 0, an edit can join the one before, and no typing joins it. */
function asStep(joins: boolean): Annotation<unknown>[] {
  return [merged.of(joins), Transaction.time.of(0)];
}

function isWritable(path: string): boolean {
  const doc = useDocuments.getState().docs.get(path);
  if (doc?.readOnly) notify(`${path} is read-only.`, 'error');
  return doc !== undefined && !doc.readOnly;
}

/**
 * Makes one undo step. The ranges are in the text as it is now, and do not overlap.
 * Calls in a row with the same `merge` key, as in one drag, share a step.
 */
export function edit(path: string, edits: readonly TextEdit[], options: { merge?: string } = {}): void {
  if (!edits.length || !isWritable(path)) return;
  const joins = lastMerge?.path === path && lastMerge.key === options.merge;
  dispatch(path, { changes: [...edits], annotations: asStep(joins), filter: false });
  lastMerge = options.merge === undefined ? null : { path, key: options.merge };
}

/** Only what differs, so that the cursor stays put. */
function editsToward(path: string, text: string): TextEdit[] {
  const old = useDocuments.getState().docs.get(path)?.text ?? text;
  return presentableDiff(old, text, { timeout: 200 }).map((change) => ({
    from: change.fromA,
    to: change.toA,
    insert: text.slice(change.fromB, change.toB),
  }));
}

/** It can be undone, as any edit can. */
export function replaceText(path: string, text: string, effects?: StateEffect<unknown>): void {
  const annotations = [...asStep(false), Transaction.remote.of(true)];
  dispatch(path, { changes: editsToward(path, text), effects, annotations, filter: false });
}

/** For what someone else has changed, which undo leaves alone. */
export function takeOutsideText(path: string, text: string): void {
  const state = stateOf(path);
  const changes = state?.changes(editsToward(path, text));
  if (!state || !changes || changes.empty) return;
  const effects = trimHistory(state, changes);
  if (effects) dispatch(path, { effects });
  dispatch(path, { changes, annotations: [Transaction.addToHistory.of(false), Transaction.remote.of(true)], filter: false });
}

/** Says what a file holds, and makes its document if it has none. */
export function setSaved(path: string, saved: string | null, readOnly: boolean): void {
  const state = stateOf(path) ?? EditorState.create({ doc: saved ?? '', extensions: ownHistory });
  backings.set(path, { state, saved });
  publish(path, state.doc.toString(), readOnly);
}

export function forget(path: string): void {
  const { docs, current } = useDocuments.getState();
  const rest = new Map(docs);
  rest.delete(path);
  backings.delete(path);
  useDocuments.setState(current === path ? { docs: rest, current: null, selection: null } : { docs: rest });
}

function travel(command: StateCommand, path: string | null): void {
  const state = path === null ? undefined : stateOf(path);
  if (path !== null && state && isWritable(path)) command({ state, dispatch: (step) => apply(path, [step]) });
}

export function undo(path = touched): void {
  travel(commands.undo, path);
}

export function redo(path = touched): void {
  travel(commands.redo, path);
}

/** How many steps `undo` and `redo` have left. */
export function historyDepths(): { undo: number; redo: number } {
  const state = touched === null ? undefined : stateOf(touched);
  return { undo: state ? commands.undoDepth(state) : 0, redo: state ? commands.redoDepth(state) : 0 };
}

/** Shows a file as it was left. */
export function open(path: string): void {
  if (!backings.has(path) || path === useDocuments.getState().current) return;
  touched = path;
  useDocuments.setState({ current: path, selection: null });
}

/** Opens the file and moves its cursor, but leaves the focus where it is. */
export function select(path: string, range: Range, by: string): void {
  const state = stateOf(path);
  if (!state) return;
  const [from, to] = [range.from, range.to].map((offset) => Math.max(0, Math.min(offset, state.doc.length)));
  if (by !== 'text') {
    dispatch(path, { selection: { anchor: from, head: to }, annotations: Transaction.addToHistory.of(false) });
  }
  if (path !== useDocuments.getState().current) touched = path;
  useDocuments.setState({ current: path, selection: { path, from, to, by } });
}

export function offsetOf(path: string, { line, column = 1 }: Place): number {
  const text = stateOf(path)?.doc;
  if (!text) return 0;
  if (line > text.lines) return text.length;
  const found = text.line(Math.max(line, 1));
  return found.from + [...found.text].slice(0, Math.max(column - 1, 0)).join('').length;
}

/** Selects, and gives the text the focus. */
export function jumpTo(path: string, target: Range | Place): void {
  const range = 'from' in target ? target : { from: offsetOf(path, target), to: offsetOf(path, target) };
  select(path, range, 'jump');
}
