// Between the open documents and the model: reads them as values, and writes edits back as text.
import { notify } from '../shell/notices';
import { filesLoadedWith, findDefinition } from '../store/definitions';
import { edit as editText, useDocuments, type Doc } from '../store/documents';
import type { Catalogue } from './model/catalogue';
import type { Edit } from './model/edits';
import type { Context } from './model/graph';
import { Refusal, rewrite, type Rewritten } from './yaml/rewrite';
import { readSource, type Source } from './yaml/source';
import { get, type Value } from './yaml/values';

/** The last that each file was read as, and the last of those that had no mistake. */
const readings = new Map<string, { latest: Source; sound: Source }>();

function remember(path: string, source: Source): Source {
  readings.set(path, { latest: source, sound: source.error ? (readings.get(path)?.sound ?? source) : source });
  return source;
}

export const isTable = ({ path }: Doc): boolean => !/\.(ya?ml|json)$/i.test(path);
const NO_CONTENT = readSource('');

export function sourceOf(doc: Doc): Source {
  const { path, text } = doc;
  if (isTable(doc)) return NO_CONTENT;
  const known = readings.get(path)?.latest;
  return known?.text === text ? known : remember(path, readSource(text));
}

/** While a mistake is being typed, this is the file as it was before. */
export function rootOf(doc: Doc): Value | undefined {
  sourceOf(doc);
  return readings.get(doc.path)?.sound.root;
}

const docAt = (path: string | undefined): Doc | undefined => useDocuments.getState().docs.get(path ?? '');

/** The file, and then the others that are loaded with it. */
export const rootsWith = (doc: Doc): (Value | undefined)[] =>
  filesLoadedWith(doc.path).map((path) => rootOf(docAt(path) ?? doc));

export function contextFor(catalogue: Catalogue, doc: Doc): Context {
  const root = rootOf(doc);
  const elsewhere = (section: string, name: string) => {
    const other = name ? docAt(findDefinition(section, name)?.path) : undefined;
    return other && get(rootOf(other), section, name);
  };
  return { catalogue, find: (section, name) => get(root, section, name) ?? elsewhere(section, name) };
}

export interface EditOptions {
  /** For a rename or a deletion, which must change what nothing else means. */
  holdsAliases?: boolean;
}

function prepare(doc: Doc, edit: Edit, { holdsAliases }: EditOptions): Rewritten {
  const source = sourceOf(doc);
  if (source.error) throw new Refusal(`${doc.path} has a mistake in its text. Mend that first.`);
  // A wire that is drawn from one node is that node's alone, whereas an anchor's options are meant to be shared.
  const rewritten = rewrite(source, edit(source.root), {
    holdsAliases,
    unsharedKey: 'then',
    isJson: /\.json$/i.test(doc.path),
  });
  if (isTable(doc) && rewritten.changes.length) throw new Refusal(`${doc.path} is a table. Open a YAML or JSON file.`);
  if (doc.readOnly && rewritten.changes.length) throw new Refusal(`${doc.path} is read-only.`);
  return rewritten;
}

/** Tells the designer of a refusal. Gives whether there was none. */
export function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    notify(thrown.message, 'error');
    return false;
  }
}

/** Changes all of the files or, if one refuses, none. The first is changed last, so that undo is about that one. */
export function editFiles(edits: [path: string, edit: Edit][], options: EditOptions = {}): boolean {
  return attempt(() => {
    const prepared = edits.flatMap(([path, edit]) => {
      const doc = docAt(path);
      return doc ? [{ path, ...prepare(doc, edit, options) }] : [];
    });
    const changed = prepared.filter(({ changes }) => changes.length);
    for (const { path, changes, source } of [...changed].reverse()) {
      remember(path, source);
      editText(path, changes);
    }
    const anchors = changed.flatMap(({ sharedBy }) => sharedBy.map((anchor) => `&${anchor}`));
    if (anchors.length) notify(`That has also changed what shares it, through ${anchors.join(' and ')}.`, 'info');
    if (changed.length > 1)
      notify(
        `That has also changed ${changed
          .slice(1)
          .map(({ path }) => path)
          .join(', ')}. Each file has its own undo.`,
        'info',
      );
  });
}

export const editFile = (path: string, edit: Edit, options?: EditOptions): boolean =>
  editFiles([[path, edit]], options);
