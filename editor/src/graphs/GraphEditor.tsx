// One graph, to edit: its toolbar, the canvas, and the details of what is chosen.
import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { IconButton } from '../shell/Icon';
import { select, useDocuments, type Doc } from '../store/documents';
import { arrangementOf } from './canvas/arrangement';
import { Canvas, type CanvasHandle, type Gestures } from './canvas/Canvas';
import { NOTHING, type Choice } from './canvas/useElements';
import { commandsFor, type Commands, type Focus } from './commands';
import { sourceOf } from './content';
import { GraphDetails } from './details/GraphDetails';
import { NodeDetails, WireRow } from './details/NodeDetails';
import { MistakeBanner } from './details/parts';
import { chordOf } from './keys';
import type { Catalogue } from './model/catalogue';
import { heldGraph } from './model/graph';
import { Picker, type Question } from './Picker';
import { useShownGraph, type Step } from './useShownGraph';
import { isWithin, spanOf } from './yaml/source';

interface Props {
  catalogue: Catalogue;
  doc: Doc;
  name: string;
  trail: readonly Step[];
  /** It was opened from the canvas of another, so it takes the focus, and may have a node chosen. */
  arrival: { node?: string } | undefined;
  onEnter: (holder: string, held: string) => void;
  onLeave: () => void;
  /** The start of the toolbar. */
  children: ReactNode;
}

const FIELDS: Record<Exclude<Focus, 'canvas'>, string> = {
  name: '.graph-title input',
  options:
    '.graph-field :is(input, select), .graph-output button, .graph-wire-row input, .graph-variable input, .graph-add',
  required: '.graph-field input:required:invalid',
  variable: '.graph-variable:last-of-type input',
};

function Several({ commands }: { commands: Commands }) {
  const { chosenNodes, chosenWires } = commands;
  const [wire] = chosenWires;
  const isOneWire = !chosenNodes.length && chosenWires.length === 1;
  return (
    <>
      <h3>
        {isOneWire
          ? `${wire.from}.${wire.output}`
          : `${chosenNodes.length || chosenWires.length} ${chosenNodes.length ? 'nodes' : 'wires'}`}
      </h3>
      {isOneWire && <WireRow wire={wire} commands={commands} />}
      {isOneWire && (
        <p className="faint">A signal takes that many seconds. Drag the wire’s end to lead it elsewhere.</p>
      )}
      <div className="graph-buttons">
        {chosenNodes.length > 0 && <button onClick={commands.duplicate}>Duplicate</button>}
        <button onClick={commands.remove}>Delete</button>
      </div>
    </>
  );
}

export function GraphEditor({ catalogue, doc, name, trail, arrival, onEnter, onLeave, children }: Props) {
  const { context, graph, remarks, marks, caption, toggleBreakpoint } = useShownGraph(catalogue, doc, name, trail);
  const arrangement = arrangementOf(doc.path, name);
  const source = sourceOf(doc);
  const canvas = useRef<CanvasHandle>(null);
  const details = useRef<HTMLElement>(null);
  const [wished, setChoice] = useState<Choice>(
    arrival?.node === undefined ? NOTHING : { nodes: [arrival.node], wires: [] },
  );
  const [focus, setFocus] = useState<{ on: Focus } | null>(arrival ? { on: 'canvas' } : null);
  const [question, setQuestion] = useState<Question | null>(null);
  const [showsDetails, setShowsDetails] = useState(true);
  const choice = useMemo(
    () => ({ ...wished, nodes: wished.nodes.filter((node) => graph.findNode(node)?.name === node) }),
    [wished, graph],
  );

  function choose(wanted: Choice, on?: Focus) {
    setChoice(wanted);
    if (on) setFocus({ on });
    if (on && on !== 'canvas') setShowsDetails(true);
    if (wanted.nodes.length) canvas.current?.reveal(wanted.nodes[0]);
  }

  function open(holder: string) {
    const node = graph.findNode(holder);
    const held = node && heldGraph(node.kind, node.entry.value);
    if (held) onEnter(holder, held);
    else choose({ nodes: [holder], wires: [] }, 'options');
  }

  const commands = commandsFor({
    doc,
    context,
    graph,
    arrangement,
    choice,
    choose,
    ask: setQuestion,
    open,
    middle: () => canvas.current?.middle(),
  });
  const node = commands.chosenNodes.length === 1 ? commands.chosenNodes[0] : undefined;

  // The canvas keeps these, so that it need not draw its nodes again when the commands change.
  const latest = useRef(commands);
  useLayoutEffect(() => void (latest.current = commands));
  const gestures = useMemo(
    (): Gestures => ({
      drop: (drop) => latest.current.drop(drop),
      addAt: (at) => latest.current.askNode(at),
      breakPin: (end, isOutput) => latest.current.breakPin(end, isOutput),
    }),
    [],
  );

  useEffect(() => {
    if (!focus) return;
    const field = focus.on === 'canvas' ? null : details.current?.querySelector<HTMLElement>(FIELDS[focus.on]);
    (field ?? canvas.current)?.focus();
    if (field instanceof HTMLInputElement) field.select();
  }, [focus]);

  // The text's cursor and the chosen node follow one another.
  const cursor = useDocuments((state) => state.selection);
  const heeded = useRef(arrival ? cursor : null);
  const cameFromText = useRef<string>(undefined);
  useEffect(() => {
    if (!cursor || cursor === heeded.current || cursor.by === 'graph' || cursor.path !== doc.path || source.error)
      return;
    heeded.current = cursor;
    const found = graph.nodes.find(({ entry }) => isWithin(spanOf(source, entry), cursor.from));
    cameFromText.current = found?.name;
    setChoice(found ? { nodes: [found.name], wires: [] } : NOTHING);
    if (found) canvas.current?.reveal(found.name);
  }, [cursor, doc.path, graph, source]);

  const chosenName = node?.name;
  useEffect(() => {
    const key = latest.current.graph.findNode(chosenName ?? '')?.entry.pair?.key.range;
    if (key && chosenName !== cameFromText.current) select(doc.path, { from: key[0], to: key[1] }, 'graph');
    cameFromText.current = undefined;
  }, [chosenName, doc.path]);

  function tidy() {
    arrangement.tidy();
    canvas.current?.fit();
  }

  function cut() {
    commands.copy();
    commands.remove();
  }

  function onCanvasKey(event: KeyboardEvent) {
    const actions: Record<string, (() => unknown) | undefined> = {
      A: () => commands.askNode(),
      W: node && (() => commands.askWire(node)),
      '/': commands.askWhere,
      'Ctrl+F': commands.askWhere,
      Enter: () => choose(choice, 'options'),
      F2: node && (() => choose(choice, 'name')),
      Delete: commands.remove,
      Backspace: commands.remove,
      'Ctrl+D': commands.duplicate,
      'Ctrl+C': commands.copy,
      'Ctrl+X': cut,
      'Ctrl+V': commands.paste,
      L: tidy,
      U: onLeave,
    };
    const action = event.defaultPrevented ? undefined : actions[chordOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const closePicker = useCallback(() => {
    setQuestion(null);
    canvas.current?.focus();
  }, []);

  return (
    <div className="graph-editor">
      <div className="toolbar">
        {children}
        <button
          className="primary"
          title="Add a node (A)"
          disabled={source.error !== undefined}
          onClick={() => commands.askNode()}
        >
          Add node
        </button>
        <button title="Lay the nodes out again (L)" onClick={tidy}>
          Tidy
        </button>
        <button title="Show the whole graph (F)" onClick={() => canvas.current?.fit()}>
          Fit
        </button>
        <IconButton icon="search" label="Find a node" keys="/" onClick={commands.askWhere} />
        <button className="quiet graph-last" aria-pressed={showsDetails} onClick={() => setShowsDetails(!showsDetails)}>
          Details
        </button>
      </div>
      <MistakeBanner doc={doc} />
      <div className="graph-body">
        <div className="graph-stage" onKeyDown={onCanvasKey}>
          <Canvas
            ref={canvas}
            graph={graph}
            arrangement={arrangement}
            marks={marks}
            choice={choice}
            onChoose={setChoice}
            onOpen={open}
            onBreakpoint={toggleBreakpoint}
            gestures={gestures}
          />
          {caption !== undefined && <p className="graph-caption">{caption}</p>}
          {!graph.nodes.length && (
            <p className="empty">Double-click, or press A, to add a node. A graph starts from an event.</p>
          )}
        </div>
        <aside
          ref={details}
          className="graph-details"
          aria-label="Details"
          hidden={!showsDetails}
          onKeyDown={(event) => event.key === 'Escape' && canvas.current?.focus()}
        >
          {node ? (
            <NodeDetails
              key={node.name}
              node={node}
              remarks={remarks.ofNodes.get(node.name) ?? []}
              commands={commands}
            />
          ) : commands.chosenNodes.length + commands.chosenWires.length ? (
            <Several commands={commands} />
          ) : (
            <GraphDetails remarks={remarks.others} values={marks.lights.variables} commands={commands} />
          )}
        </aside>
        {question && <Picker key={question.title} question={question} onClose={closePicker} />}
      </div>
    </div>
  );
}
