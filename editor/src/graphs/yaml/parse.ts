// Parses what the library's libyaml does. That is more than the standard allows in two ways: lines between braces
// need no indent, and a comment needs no space before it.
import { CST, Lexer, parseAllDocuments, type ParsedNode } from 'yaml';

/** Each costs a pass over the file. */
const MOST_UNINDENTED_FLOWS = 50;

/** Each token, with how many braces and brackets are open after it. */
function* tokensIn(text: string, from: number) {
  let [at, depth, isScalar] = [from, 0, false];
  for (const source of new Lexer().lex(text.slice(from))) {
    const type: string = isScalar ? 'text' : (CST.tokenType(source) ?? '');
    const length = /^(scalar|doc-mode|flow-error-end)$/.test(type) ? 0 : source.length;
    depth += /^flow-(map|seq)-start$/.test(type) ? 1 : /^flow-(map|seq)-end$/.test(type) ? -1 : 0;
    yield { type, at, length, depth };
    [at, isScalar] = [at + length, type === 'scalar'];
  }
}

/** Puts the first flow that lacks its indent on one line. Spaces replace what goes, so every offset stays. */
function flattenFlow(text: string): string {
  let start = 0;
  for (const { type, at, depth } of tokensIn(text, 0)) {
    if (type === 'flow-error-end') break;
    if (depth === 1 && /^flow-.*-start$/.test(type)) start = at;
  }
  let flat = text.slice(0, start);
  for (const { type, at, length, depth } of tokensIn(text, start)) {
    flat += type === 'newline' || type === 'comment' ? ' '.repeat(length) : text.slice(at, at + length);
    if (length && !depth) return flat + text.slice(at + length);
  }
  return text;
}

/** The top of the first document that is not empty. */
export function parse(text: string, flattened = 0): { node?: ParsedNode; error?: { message: string; at: number } } {
  const documents = parseAllDocuments(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    keepSourceTokens: true,
    prettyErrors: false,
  });
  const errors = documents
    .flatMap((document) => document.errors)
    .filter(({ message }) => !message.startsWith('Comments must be separated'));
  if (!errors.length)
    return {
      node:
        documents.map((document) => document.contents).find((top) => top && top.range[1] > top.range[0]) ?? undefined,
    };
  const isUnindented = errors.some(({ message }) => message.includes('sufficiently indented'));
  const flat = isUnindented && flattened < MOST_UNINDENTED_FLOWS ? flattenFlow(text) : text;
  return flat === text ? { error: { message: errors[0].message, at: errors[0].pos[0] } } : parse(flat, flattened + 1);
}
