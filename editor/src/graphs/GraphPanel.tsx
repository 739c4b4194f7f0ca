// Which graph is on show. It is always one of the open file's, and follows the text's cursor.
import { useDeferredValue, useState } from 'react';
import { IconButton } from '../shell/Icon';
import { notify } from '../shell/notices';
import { definitionsIn, findDefinition } from '../store/definitions';
import { select, useCurrentDoc, useDocuments, type Doc, type Selection } from '../store/documents';
import { attempt, editFile, isTable, rootOf, rootsWith, sourceOf } from './content';
import { NameForm } from './details/parts';
import { GraphEditor } from './GraphEditor';
import type { Catalogue } from './model/catalogue';
import { addDefinition, checkName, newGraph } from './model/edits';
import { Trail } from './Trail';
import { useCatalogue, type Step } from './useShownGraph';
import { isWithin, spanOf } from './yaml/source';
import { entriesOf, get, isSameName, type Value } from './yaml/values';

interface Shown {
  path: string;
  name: string;
  trail: readonly Step[];
  arrival?: { node?: string };
}

const NO_TRAIL: Step[] = [];
const graphsIn = (root: Value | undefined) => entriesOf(get(root, 'graphs'));

function graphAt(doc: Doc, cursor: Selection | null): string | undefined {
  if (cursor?.path !== doc.path || cursor.by === 'graph') return undefined;
  const source = sourceOf(doc);
  return graphsIn(source.root).findLast((entry) => isWithin(spanOf(source, entry), cursor.from))?.key;
}

function GraphsOfFile({
  catalogue,
  doc,
  shown,
  setShown,
}: {
  catalogue: Catalogue;
  doc: Doc;
  shown: Shown | null;
  setShown: (shown: Shown) => void;
}) {
  const docs = useDocuments((state) => state.docs);
  const cursor = useDocuments((state) => state.selection);
  const [isNaming, setNaming] = useState(false);
  const [heeded, setHeeded] = useState<Selection | null>(null);
  const [pointed, setPointed] = useState<string>();
  if (cursor !== heeded) {
    setHeeded(cursor);
    setPointed(graphAt(doc, cursor) ?? (cursor?.path === doc.path ? pointed : undefined));
  }

  const names = graphsIn(rootOf(doc)).map(({ key }) => key);
  const own = shown?.path === doc.path ? shown : undefined;
  const name = [pointed, own?.name, ...names].find((each) => each !== undefined && names.includes(each));
  const here = own && own.name === name ? own : undefined;
  const trail = here?.trail ?? NO_TRAIL;

  function show(next: Shown) {
    const target = useDocuments.getState().docs.get(next.path);
    const found =
      target && definitionsIn(target).find((each) => each.section === 'graphs' && isSameName(each.name, next.name));
    setPointed(undefined);
    setShown(next);
    select(next.path, found ?? { from: 0, to: 0 }, 'graph');
  }

  function enter(holder: string, held: string) {
    const inFile = names.find((each) => isSameName(each, held));
    const found = inFile === undefined ? findDefinition('graphs', held) : { path: doc.path, name: inFile };
    if (found)
      show({
        path: found.path,
        name: found.name,
        trail: [...trail, { path: doc.path, graph: name!, holder }],
        arrival: {},
      });
    else notify(`No file here defines the graph ${held}.`, 'error');
  }

  function back(depth: number) {
    const step = trail[depth] as Step | undefined;
    if (step) show({ path: step.path, name: step.graph, trail: trail.slice(0, depth), arrival: { node: step.holder } });
  }

  function make(wanted: string) {
    const taken = rootsWith(doc).flatMap((root) => graphsIn(root).map(({ key }) => key));
    if (
      !attempt(() => checkName(wanted, taken)) ||
      !editFile(doc.path, addDefinition('graphs', wanted, newGraph(catalogue.find('gas.start')!)))
    )
      return;
    setNaming(false);
    show({ path: doc.path, name: wanted, trail: NO_TRAIL, arrival: { node: catalogue.find('gas.start')!.name } });
  }

  const files = [...docs.values()]
    .map((each) => ({
      path: each.path,
      graphs:
        each.path === doc.path
          ? names
          : definitionsIn(each)
              .filter(({ section }) => section === 'graphs')
              .map((found) => found.name),
    }))
    .filter(({ graphs }) => graphs.length);
  const list = files.length > 0 && (
    <select
      aria-label="Graph"
      value={name === undefined ? '' : JSON.stringify([doc.path, name])}
      onChange={(event) => {
        const [path, chosen] = JSON.parse(event.target.value) as [string, string];
        show({ path, name: chosen, trail: NO_TRAIL });
      }}
    >
      {name === undefined && <option value="">Open another file’s graph…</option>}
      {files.map(({ path, graphs }) => (
        <optgroup key={path} label={path}>
          {graphs.map((each, i) => (
            <option key={i} value={JSON.stringify([path, each])}>
              {each}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
  const form = <NameForm what="graph" onName={make} onCancel={() => setNaming(false)} />;

  if (name === undefined) {
    const mistake = sourceOf(doc).error;
    return (
      <div className="empty">
        <p>
          {mistake
            ? `Graphs are drawn once the text can be read. ${mistake.message}.`
            : `${doc.path} has no graph. A graph scripts a level, a door or an ability by wiring events to actions.`}
        </p>
        {isNaming
          ? form
          : !mistake &&
            !isTable(doc) && (
              <button className="primary" onClick={() => setNaming(true)}>
                New graph
              </button>
            )}
        {list}
      </div>
    );
  }
  return (
    <GraphEditor
      key={JSON.stringify([doc.path, name])}
      catalogue={catalogue}
      doc={doc}
      name={name}
      trail={trail}
      arrival={here?.arrival}
      onEnter={enter}
      onLeave={() => back(trail.length - 1)}
    >
      <Trail trail={trail} onBack={back} />
      {isNaming ? form : list}
      {!isNaming && <IconButton icon="plus" label="New graph" onClick={() => setNaming(true)} />}
    </GraphEditor>
  );
}

export function GraphPanel({ visible }: { visible: boolean }) {
  const catalogue = useCatalogue();
  const current = useCurrentDoc();
  const [shown, setShown] = useState<Shown | null>(null);
  // Typing comes first, and the graph catches up. Its own edits are drawn at once.
  const deferred = useDeferredValue(current);
  const isTyping = deferred?.path === current?.path && document.activeElement?.closest('.cm-editor');
  const doc = isTyping ? deferred : current;
  if (!visible && shown?.arrival) setShown({ ...shown, arrival: undefined });
  if (!visible) return null;
  if (!doc || !catalogue)
    return (
      <p className="empty">{doc ? 'Waiting for the library’s kinds of node…' : 'Open a file to see its graphs.'}</p>
    );
  return <GraphsOfFile catalogue={catalogue} doc={doc} shown={shown} setShown={setShown} />;
}
