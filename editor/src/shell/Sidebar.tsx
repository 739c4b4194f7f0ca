// The files, and the outline of the one that is open.
import { useEffect, useMemo, useState } from 'react';
import { definitionsIn, entriesOf, type Definition } from '../store/definitions';
import { isConflict, isGone, useDisk } from '../store/disk';
import { open, select, useCurrentDoc, useDocuments, type Doc } from '../store/documents';
import { useProblems } from '../store/problems';
import { parsed } from '../store/yaml';
import { openDialog } from './dialogs';
import { IconButton } from './Icon';
import { showPanel, showText } from './layout';
import { PANELS } from './panels';
import { Tree, type Item } from './Tree';

function Marks({ path }: { path: string }) {
  const within = (other: string) => other === path || other.startsWith(`${path}/`);
  const errors = useProblems(({ problems }) => problems.filter((one) => within(one.path) && !one.warning).length);
  const dirty = useDocuments(({ docs }) => docs.get(path)?.dirty);
  const file = useDisk(({ files }) => files.get(path));
  return (
    <>
      {isGone(file) && <span className="faint">deleted</span>}
      {isConflict(file) && <span className="count count-warn">conflict</span>}
      {errors > 0 && <span className="count count-bad" title="Errors">{errors}</span>}
      {dirty && <span className="dot" title="Not saved" />}
    </>
  );
}

function itemsIn(folder: string, paths: string[]): Item[] {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const name = path.slice(folder.length).split('/')[0];
    groups.set(name, [...(groups.get(name) ?? []), path]);
  }
  const items = [...groups].map(([label, inside]): Item => {
    const id = folder + label;
    const item = { id, label, after: <Marks path={id} /> };
    return inside[0] === id ? { ...item, choose: () => open(id) } : { ...item, children: itemsIn(`${id}/`, inside) };
  });
  return items.sort((a, b) => Number(!a.children) - Number(!b.children) || a.label.localeCompare(b.label));
}

function Files() {
  const files = useDisk((disk) => disk.files);
  const isFolder = useDisk((disk) => disk.project?.file === null);
  const current = useDocuments((state) => state.current);
  const items = useMemo(() => itemsIn('', [...files.keys()]), [files]);
  return (
    <section className="sidebar-files">
      <div className="sidebar-title">
        <h2>Files</h2>
        {isFolder && <IconButton icon="plus" label="New file" keys="Alt+N" onClick={() => openDialog('new')} />}
      </div>
      <Tree label="Files" items={items} chosen={current} startsOpen={files.size <= 12} />
    </section>
  );
}

/** In the panel for its kind, if there is one, and in the text. */
export function showDefinition(definition: Definition): void {
  const panel = PANELS.find(({ follows }) => follows?.includes(definition.section));
  if (panel) showPanel(panel.id);
  else showText();
  select(definition.path, definition, 'outline');
}

const idOf = ({ section, name }: Definition) => `${section}\n${name}`;

/** Each key of the file, with the definitions under it. */
function outlineOf(doc: Doc): { items: Item[]; places: Definition[] } {
  const definitions = definitionsIn(doc);
  const keys = entriesOf(parsed(doc).contents, '', doc.path);
  const leaf = (one: Definition): Item => ({ id: idOf(one), label: one.name, choose: () => showDefinition(one) });
  const distinct = (items: Item[]) => [...new Map(items.map((item) => [item.id, item])).values()];
  const items = keys.map((key) => {
    const children = distinct(definitions.filter(({ section }) => section === key.name).map(leaf));
    const after = <span className="faint">{children.length}</span>;
    return children.length ? { id: idOf(key), label: key.name, children, after } : leaf(key);
  });
  return { items: distinct(items), places: [...definitions, ...keys] };
}

/** The open document as of the last pause in typing, since a long file is slow to parse. */
function useRestingDoc(): Doc | undefined {
  const doc = useCurrentDoc();
  const [resting, setResting] = useState(doc);
  useEffect(() => {
    const timer = setTimeout(() => setResting(doc), 250);
    return () => clearTimeout(timer);
  }, [doc]);
  return resting?.path === doc?.path ? resting : doc;
}

function Outline() {
  const doc = useRestingDoc();
  const { items, places } = useMemo(() => (doc ? outlineOf(doc) : { items: [], places: [] }), [doc]);
  const chosen = useDocuments(({ selection }) => {
    const place = selection && places.find(({ from, end }) => from <= selection.from && selection.from <= end);
    return place ? idOf(place) : null;
  });
  return (
    <section className="sidebar-outline">
      <div className="sidebar-title">
        <h2>Outline</h2>
      </div>
      <Tree key={doc?.path} label="Outline" items={items} chosen={chosen} startsOpen={places.length <= 200} />
    </section>
  );
}

export function Sidebar() {
  return (
    <nav className="sidebar" aria-label="Content">
      <Files />
      <Outline />
    </nav>
  );
}
