// A graph to look at beside a run or a live game. It is lit and takes breakpoints, but cannot be edited.
import { useState } from 'react';
import { findDefinition } from '../store/definitions';
import { useDocuments, type Doc } from '../store/documents';
import { arrangementOf } from './canvas/arrangement';
import { Canvas } from './canvas/Canvas';
import { NOTHING } from './canvas/useElements';
import './graphs.css';
import type { Catalogue } from './model/catalogue';
import { heldGraph } from './model/graph';
import { Trail } from './Trail';
import { useCatalogue, useShownGraph, type Step } from './useShownGraph';

interface Shown {
  graph: string;
  trail: readonly Step[];
}

function Level({
  catalogue,
  doc,
  graph: name,
  trail,
  onShow,
}: Shown & { catalogue: Catalogue; doc: Doc; onShow: (shown: Shown) => void }) {
  const { graph, marks, toggleBreakpoint } = useShownGraph(catalogue, doc, name, trail);
  const [choice, setChoice] = useState(NOTHING);

  function open(holder: string) {
    const node = graph.findNode(holder);
    const held = node && heldGraph(node.kind, node.entry.value);
    if (held && findDefinition('graphs', held))
      onShow({ graph: held, trail: [...trail, { path: doc.path, graph: name, holder }] });
  }

  return (
    <div className="graph-stage graph-viewer">
      <Canvas
        graph={graph}
        arrangement={arrangementOf(doc.path, name)}
        marks={marks}
        choice={choice}
        onChoose={setChoice}
        onOpen={open}
        onBreakpoint={toggleBreakpoint}
        isPassing
      />
      {trail.length > 0 && (
        <p className="graph-caption">
          <Trail
            trail={trail}
            onBack={(depth) => onShow({ graph: trail[depth].graph, trail: trail.slice(0, depth) })}
          />{' '}
          {name}
        </p>
      )}
    </div>
  );
}

function Viewer({ graph }: { graph: string }) {
  const catalogue = useCatalogue();
  const docs = useDocuments((state) => state.docs);
  const [shown, setShown] = useState<Shown>({ graph, trail: [] });
  const found = findDefinition('graphs', shown.graph);
  const doc = found && docs.get(found.path);
  if (!catalogue) return null;
  if (!doc) return <p className="empty">No file here defines the graph {shown.graph}.</p>;
  return (
    <Level key={found.name} catalogue={catalogue} doc={doc} graph={found.name} trail={shown.trail} onShow={setShown} />
  );
}

/** It fills its parent. */
export function GraphViewer({ graph }: { graph: string }) {
  return <Viewer key={graph} graph={graph} />;
}
