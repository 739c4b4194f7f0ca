import { parseDocument, type Document } from 'yaml';
import type { Doc } from './documents';

const latest = new Map<string, { text: string; document: Document.Parsed }>();

/** Whether it is a tree of keys, and not a table or a tag list. */
export function isYaml(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

/** Every caller shares the result, so none may change it. Text with mistakes still gives a tree. */
export function parsed({ path, text }: Pick<Doc, 'path' | 'text'>): Document.Parsed {
  const known = latest.get(path);
  if (known?.text === text) return known.document;
  // The library finds repeated keys, and this parser takes quadratic time to.
  const options = { keepSourceTokens: true, uniqueKeys: false, prettyErrors: false };
  const document = parseDocument(isYaml(path) ? text : '', options);
  latest.set(path, { text, document });
  return document;
}
