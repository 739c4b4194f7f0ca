// Completion, help and the jump to a definition, as CodeMirror extensions.
import { acceptCompletion, autocompletion, startCompletion, type Completion, type CompletionContext } from '@codemirror/autocomplete';
import { Prec, StateEffect, StateField, type Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import { notify } from '../shell/notices';
import { jumpTo, stateOf, type Range } from '../store/documents';
import { gameOf } from './game';
import { choicesAt, type Choice } from './language/complete';
import { explainAt, type Explanation } from './language/explain';
import type { Offer } from './language/shapes';
import type { Named } from './language/symbols';

const MOST_LINES_SHOWN = 10;

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function paragraphsOf(description = ''): HTMLElement[] {
  const withCode = (text: string) => text.split('`').map((part, i) => (i % 2 ? element('code', '', part) : part));
  return description.split('\n\n').filter(Boolean).map((text) => element('p', '', ...withCode(text)));
}

/** The first lines of a definition, and where they are. */
function sourceOf({ place }: Named): HTMLElement[] {
  const text = place && stateOf(place.path)?.doc;
  if (!place || !text) return [element('p', 'faint', 'From the library, its stock content or the plugin.')];
  const first = text.lineAt(Math.min(place.from, text.length));
  const indent = /^ */.exec(first.text)![0].length;
  const lines = text.sliceString(first.from, Math.max(first.to, place.end)).trimEnd().split('\n');
  const shown = lines.slice(0, MOST_LINES_SHOWN).map((line) => line.slice(indent, 200));
  if (lines.length > MOST_LINES_SHOWN) shown.push('…');
  return [element('pre', '', shown.join('\n')), element('p', 'faint', `${place.path}:${first.number} · F12 or Ctrl+Click goes there`)];
}

function cardOf({ name, title, description, symbol }: Offer & { symbol?: Named }): HTMLElement {
  const heading = element('p', '', element('b', '', name), ' ', element('span', 'faint', title ?? ''));
  return element('div', 'text-help', heading, ...paragraphsOf(description), ...(symbol ? sourceOf(symbol) : []));
}

/** `unquoted` is as of a text of that `length`, to which the user may since have added. */
function completionOf(choice: Choice, unquoted: Range | undefined, length: number): Completion {
  const { name, title, type, boost, description, symbol, insert = name } = choice;
  const bar = insert === name ? -1 : insert.lastIndexOf('|');
  const isLocal = symbol && !('place' in symbol);
  return {
    label: name,
    detail: title,
    type,
    boost,
    info: description || (symbol && !isLocal) ? () => cardOf(isLocal ? { name, title, description } : choice) : undefined,
    apply(view, _completion, from, to) {
      const text = bar < 0 ? insert : insert.slice(0, bar) + insert.slice(bar + 1);
      const changes = [{ from, to, insert: text }];
      const needsQuotes = unquoted && type === 'function' && title?.includes(',');
      if (needsQuotes) {
        const end = unquoted.to + view.state.doc.length - length;
        changes.unshift({ from: unquoted.from, to: unquoted.from, insert: '"' });
        changes.push({ from: end, to: end, insert: '"' });
      }
      const anchor = from + (bar < 0 ? text.length : bar) + (needsQuotes ? 1 : 0);
      view.dispatch({ changes, selection: { anchor }, userEvent: 'input.complete', scrollIntoView: true });
      if (bar >= 0) startCompletion(view);
    },
  };
}

function complete(path: string, context: CompletionContext) {
  const word = context.matchBefore(/[\p{L}\p{M}\p{N}_.$/]+/u);
  // Unasked, a list would be in the way of a number, or of Enter after a space.
  if (!context.explicit && (!word || /^[\d.]/.test(word.text))) return null;
  const game = gameOf(path);
  const found = game && choicesAt(game, context.pos);
  if (!found) return null;
  const options = found.choices.map((choice) => completionOf(choice, found.unquoted, context.state.doc.length));
  return { from: found.from, options, validFor: /^[\p{L}\p{M}_$][\p{L}\p{M}\p{N}_]*$/u };
}

function explain(path: string, offset: number): Explanation | undefined {
  const game = gameOf(path);
  return game && explainAt(game, offset);
}

function tooltipOf(found: Explanation | undefined): Tooltip | null {
  return found ? { pos: found.from, end: found.to, create: () => ({ dom: cardOf(found) }) } : null;
}

function goToDefinition(path: string, offset: number): boolean {
  const symbol = explain(path, offset)?.symbol;
  const place = symbol?.place;
  if (place) jumpTo(place.path, place);
  else if (symbol) notify(`${symbol.name} is from the library, its stock content or the plugin.`);
  return symbol !== undefined;
}

const showHelp = StateEffect.define<Tooltip | null>();

/** The help that the keyboard has asked for, until the cursor moves. */
const askedHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, transaction) {
    const effect = transaction.effects.find((one) => one.is(showHelp));
    if (effect) return effect.value as Tooltip | null;
    return transaction.docChanged || transaction.selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

function ask(view: EditorView, tooltip: Tooltip | null): boolean {
  view.dispatch({ effects: showHelp.of(tooltip) });
  if (tooltip) view.dispatch({ effects: EditorView.announce.of(tooltip.create(view).dom.textContent ?? '') });
  return true;
}

export function helpFor(path: string): Extension {
  const cursorOf = (view: EditorView) => view.state.selection.main.head;
  return [
    autocompletion({ override: [(context) => complete(path, context)], icons: false, optionClass: ({ type }) => `text-choice-${type}` }),
    hoverTooltip((_view, offset) => tooltipOf(explain(path, offset)), { hideOnChange: true, hoverTime: 450 }),
    askedHelp,
    Prec.high(
      keymap.of([
        { key: 'Tab', run: acceptCompletion },
        { key: 'F12', run: (view) => goToDefinition(path, cursorOf(view)) || (notify('There is no defined name at the cursor.'), true) },
        { key: 'Mod-i', run: (view) => ask(view, tooltipOf(explain(path, cursorOf(view)))) },
        { key: 'Escape', run: (view) => view.state.field(askedHelp) !== null && ask(view, null) },
      ]),
    ),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
        if (offset === null || !explain(path, offset)?.symbol) return false;
        // Back then returns to the name that was clicked.
        view.dispatch({ selection: { anchor: offset } });
        return goToDefinition(path, offset);
      },
    }),
  ];
}
