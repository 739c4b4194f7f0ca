// Writes new values in the manner of the file that they go into.
import { isMap, isScalar } from 'yaml';
import type { ParsedNode, Scalar } from 'yaml';
import { indentTo, startsLine } from './source';
import type { Source } from './source';
import type { Entry, Text, Value } from './values';

const NUMBER_OR_BOOL = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false)$/;
const SIMPLE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_ .-]*$/u;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/u;
const MEANS_SOMETHING = /^(|~|null|<<|-|---.*|\.\.\..*)$|^(- |[\s?:,[\]{}#&*!|>'"%@`])|[\s:]$|: | #/;
const MEANS_SOMETHING_IN_FLOW = /[,[\]{}:?]/;

function doubleQuoted(text: string): string {
  const escape = (character: string) => '\\u' + character.charCodeAt(0).toString(16).padStart(4, '0');
  return JSON.stringify(text).replace(new RegExp(UNPRINTABLE, 'gu'), escape);
}

/** The first step by which a map's keys are indented from their parent's. */
function findStep(text: string, node: ParsedNode | null): string {
  for (const { key, value } of isMap(node) ? node.items : []) {
    const inner = isMap(value) ? value.items[0]?.key.range[0] : undefined;
    if (inner === undefined || !startsLine(text, inner) || !startsLine(text, key.range[0])) continue;
    const step = indentTo(text, inner).slice(indentTo(text, key.range[0]).length);
    if (step) return step;
  }
  return '  ';
}

export class Printer {
  readonly eol: string;
  readonly step: string;
  readonly isJson: boolean;
  /** A space, if the file writes `{ a: 1 }`. */
  readonly padding: string;

  constructor({ text, node, values }: Source, isJson: boolean) {
    const firstKey = isMap(node) && node.flow ? node.items[0]?.key : undefined;
    const braces = [...values].find(([each, value]) => isMap(each) && value.isInline && each.items.length)?.[0];
    this.eol = /\r?\n/.exec(text)?.[0] ?? '\n';
    this.step = findStep(text, node);
    this.isJson = isJson || (isScalar(firstKey) && firstKey.type === 'QUOTE_DOUBLE');
    this.padding = braces && text.startsWith('{ ', braces.range[0]) ? ' ' : '';
  }

  /** `replaced` is how the text that it replaces was quoted. */
  text({ text, isName, quotes: own }: Text, inFlow: boolean, replaced?: Scalar.Type): string {
    const quotes = own ?? replaced;
    if (text === null) return 'null';
    if (!isName && NUMBER_OR_BOOL.test(text)) return text;
    if (this.isJson || quotes === 'QUOTE_DOUBLE' || UNPRINTABLE.test(text)) return doubleQuoted(text);
    if (quotes === 'QUOTE_SINGLE') return `'${text.replaceAll("'", "''")}'`;
    const isSafe = !MEANS_SOMETHING.test(text) && !(inFlow && MEANS_SOMETHING_IN_FLOW.test(text));
    return isSafe && (!isName || SIMPLE_NAME.test(text)) ? text : doubleQuoted(text);
  }

  key(key: string): string {
    return this.text({ type: 'text', text: key, isName: true }, true);
  }

  braces(pairs: string[]): string {
    return pairs.length ? `{${this.padding}${pairs.join(', ')}${this.padding}}` : '{}';
  }

  /** On one line. */
  inline(value: Value, inFlow: boolean): string {
    if (value.type === 'text') return this.text(value, inFlow);
    if (value.type === 'list') return `[${value.items.map((item) => this.inline(item, true)).join(', ')}]`;
    return this.braces(value.entries.map((entry) => `${this.key(entry.key)}: ${this.inline(entry.value, true)}`));
  }

  /** A key at `indent`, and its value. A copy has its own text, unless that would stand between braces. */
  entry({ key, value }: Entry, indent: string, inFlow: boolean, onLines = false): string {
    if (value.excerpt === undefined || inFlow) return `${this.key(key)}:${this.afterColon(value, indent, inFlow, onLines)}`;
    return value.excerpt.replace(/\n(?=(.?))/g, (_, next) => this.eol + (next ? indent : ''));
  }

  /** What follows a key's colon, for a key at `indent`. A map takes a line for each entry if it prefers to, or with `onLines`. */
  afterColon(value: Value, indent: string, inFlow: boolean, onLines = false): string {
    if (value.type !== 'map' || !value.entries.length || !(onLines || value.prefersLines))
      return ' ' + this.inline(value, inFlow);
    const inner = indent + this.step;
    const lines = value.entries.map((entry) => this.eol + inner + this.entry(entry, inner, inFlow));
    return inFlow ? ` {${lines.join(',')}${this.eol}${indent}}` : lines.join('');
  }
}
