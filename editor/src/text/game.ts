// Gathers what the help for a file is worked out from. Names come from the texts, so that they are
// there while a file has mistakes, and from the library, for stock content, tables and the plugin.
import { isMap } from 'yaml';
import { filesLoadedBy, filesLoadedWith, topFiles } from '../store/definitions';
import { unsavedTexts, useDocuments, type Doc } from '../store/documents';
import { useProblems } from '../store/problems';
import { useSchema } from '../store/schema';
import { call } from '../store/server';
import { isYaml, parsed } from '../store/yaml';
import type { Game } from './language/meaning';
import { symbolsIn, type Named } from './language/symbols';

type Names = Record<string, { name: string; about?: string | null }[]>;

/** By the top file of each game: the names that no YAML file had, as of the last load that worked. */
const extras = new Map<string, Named[]>();

const topOf = (path: string) => topFiles().find((top) => filesLoadedBy(top).includes(path)) ?? path;

function docsOf(path: string): Doc[] {
  const { docs } = useDocuments.getState();
  const paths = new Set([...filesLoadedWith(path), ...(useProblems.getState().options.together ? docs.keys() : [])]);
  return [...paths].map((other) => docs.get(other)!);
}

/** The first place where a table or a tag list has the name as a whole word. */
function placeInTables(name: string, docs: Doc[]): Named['place'] {
  for (const { path, text } of docs.filter((doc) => !/\.ya?ml$/i.test(doc.path))) {
    for (let from = text.indexOf(name); from >= 0; from = text.indexOf(name, from + 1)) {
      const to = from + name.length;
      if (!/[\p{L}\p{N}_]/u.test((text[from - 1] ?? '') + (text[to] ?? ''))) return { path, from, to, end: to };
    }
  }
  return undefined;
}

async function askNames(top: string, docs: Doc[]): Promise<Names | undefined> {
  const { names } = await call<{ names?: Names }>('names', { path: top, unsaved: unsavedTexts() });
  if (names || extras.has(top) || !isYaml(top)) return names;
  // The game has never loaded, but its stock content does.
  const stock = docs.map((doc) => parsed(doc).contents).flatMap((root) => (isMap(root) && root.get('stock')) || []);
  const unsaved = { [top]: JSON.stringify(stock.length ? { stock: stock[0] } : {}) };
  return (await call<{ names?: Names }>('names', { path: top, unsaved })).names;
}

async function learnNames(path: string): Promise<void> {
  const top = topOf(path);
  const docs = docsOf(path);
  const written = new Set(docs.flatMap(symbolsIn).map(({ kind, name, fullName }) => `${kind} ${fullName ?? name}`));
  const names = await askNames(top, docs);
  if (!names) return;
  const symbols = Object.entries(names).flatMap(([kind, list]) =>
    // The library keeps its own helpers under names that no file could write.
    list.filter(({ name }) => kind !== 'node' && kind !== 'action' && !written.has(`${kind} ${name}`) && !/^gas\.|[()]/.test(name)).map(({ name, about }): Named => ({
      kind,
      name: kind === 'attribute' ? name.slice(name.indexOf('.') + 1) : name,
      fullName: kind === 'attribute' ? name : undefined,
      about: about ?? undefined,
      get place() {
        return placeInTables(name, docsOf(top));
      },
    })),
  );
  extras.set(top, symbols);
}

/** Returns the function that stops it. */
export function followNames(): () => void {
  const learn = () => {
    const { current } = useDocuments.getState();
    // A server that has stopped is reported elsewhere, and the old names still serve.
    if (current !== null && useProblems.getState().settled) learnNames(current).catch(() => undefined);
  };
  const stops = [
    useProblems.subscribe((now, before) => now.settled !== before.settled && learn()),
    useDocuments.subscribe((now, before) => now.current !== before.current && learn()),
  ];
  learn();
  return () => stops.forEach((stop) => stop());
}

/** Undefined until the schema has come. */
export function gameOf(path: string): Game | undefined {
  const { schema } = useSchema.getState();
  const { docs } = useDocuments.getState();
  const doc = docs.get(path);
  if (!schema || !doc) return undefined;
  const symbols = [...docsOf(path).flatMap(symbolsIn), ...(extras.get(topOf(path)) ?? [])];
  return { schema, doc, symbols, paths: [...docs.keys()] };
}
