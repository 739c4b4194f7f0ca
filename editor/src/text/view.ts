// CodeMirror's view of whichever document is open. It keeps no text: the store has each state, and
// the view's transactions go there and come back.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, foldGutter, foldKeymap, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { unifiedMergeView } from '@codemirror/merge';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, StateEffect, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { apply, currentDoc, dispatch, onTransactions, redo, select, stateOf, undo, useDocuments } from '../store/documents';
import { useProblems } from '../store/problems';
import { isYaml } from '../store/yaml';
import { followNames } from './game';
import { helpFor } from './help';
import { indenting } from './indenting';
import { markProblems, takeSuggestion } from './marks';
import { wrapping } from './wrapping';

const colours = HighlightStyle.define([
  { tag: tags.propertyName, class: 'text-key' },
  { tag: tags.comment, class: 'text-comment' },
  { tag: tags.string, class: 'text-string' },
  { tag: [tags.labelName, tags.typeName, tags.keyword, tags.meta], class: 'text-anchor' },
  { tag: [tags.punctuation, tags.separator, tags.bracket], class: 'text-mark' },
]);

const lock = new Compartment();
const comparison = new Compartment();

function extensionsFor(path: string): Extension {
  const run = (action: (path: string) => void) => () => (action(path), true);
  return [
    lock.of([]),
    comparison.of([]),
    lineNumbers(),
    foldGutter({ openText: '▾', closedText: '▸' }),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    drawSelection(),
    search({ top: true }),
    wrapping,
    EditorState.allowMultipleSelections.of(true),
    EditorView.contentAttributes.of({ 'aria-label': `The text of ${path}` }),
    isYaml(path) ? [yaml(), indenting, syntaxHighlighting(colours), bracketMatching(), closeBrackets(), indentOnInput(), helpFor(path)] : [],
    keymap.of([
      { key: 'Mod-z', run: run(undo) },
      { key: 'Mod-Shift-z', run: run(redo) },
      { key: 'Mod-y', run: run(redo) },
      { key: 'Mod-.', run: takeSuggestion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...foldKeymap,
      ...lintKeymap,
      indentWithTab,
    ]),
  ];
}

/** Marks how a document differs from another text, until the returned function is called. */
export function compareWith(path: string, original: string): () => void {
  const mergeControls = (type: 'accept' | 'reject', action: (event: MouseEvent) => void) => {
    const button = Object.assign(document.createElement('button'), { textContent: 'Use the disk’s lines', onmousedown: action });
    button.hidden = type === 'accept';
    return button;
  };
  dispatch(path, { effects: comparison.reconfigure(unifiedMergeView({ original, mergeControls, gutter: false })) });
  return () => dispatch(path, { effects: comparison.reconfigure([]) });
}

/** Leaves the cursor where it is, since the user may be typing. */
export function reveal(path: string, at: number): void {
  dispatch(path, { effects: EditorView.scrollIntoView(at, { y: 'center' }) });
}

/** Returns the function that takes it down. */
export function mountText(parent: HTMLElement): () => void {
  let shown: string | null = null;
  const scrolls = new Map<string, StateEffect<unknown>>();

  const view = new EditorView({
    parent,
    dispatchTransactions(transactions) {
      if (shown === null) return;
      apply(shown, transactions);
      if (transactions.some((one) => one.selection)) select(shown, view.state.selection.main, 'text');
    },
  });

  function show(path: string | null) {
    if (shown !== null) scrolls.set(shown, view.scrollSnapshot());
    shown = null;
    if (path === null) return;
    if (!lock.get(stateOf(path)!)) dispatch(path, { effects: StateEffect.appendConfig.of(extensionsFor(path)) });
    view.setState(stateOf(path)!);
    shown = path;
    view.dispatch({ effects: scrolls.get(path) ?? EditorView.scrollIntoView(0) });
    if (useProblems.getState().settled) markProblems(path);
  }

  function follow(now = useDocuments.getState(), before?: typeof now) {
    if (now.current !== shown) show(now.current);
    const readOnly = currentDoc(now)?.readOnly ?? false;
    if (readOnly !== view.state.readOnly) view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(readOnly)) });
    const { selection } = now;
    if (!selection || selection === before?.selection || selection.by === 'text') return;
    view.dispatch({ effects: EditorView.scrollIntoView(selection.from, { y: 'center' }) });
    if (selection.by !== 'jump') return;
    view.focus();
    // The text may be hidden until the page is next drawn.
    if (!view.hasFocus) requestAnimationFrame(() => view.focus());
  }

  const stops = [
    onTransactions((path, transactions) => path === shown && view.update(transactions)),
    useDocuments.subscribe(follow),
    useProblems.subscribe((now, before) => now.problems !== before.problems && shown !== null && markProblems(shown)),
    followNames(),
    () => view.destroy(),
  ];
  follow();
  return () => stops.forEach((stop) => stop());
}
