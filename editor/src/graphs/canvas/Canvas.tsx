// The canvas: looking, choosing and moving, by pointer and by key. What changes the file is left to its owner.
import {
  Background,
  MiniMap,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  type FinalConnectionState,
  type OnEdgesChange,
  type OnNodesChange,
} from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import {
  useCallback,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type Ref,
} from 'react';
import type { Graph } from '../model/graph';
import { chordOf, useFocusOfPanel, WAYS } from '../keys';
import type { Arrangement } from './arrangement';
import { nameOf, NodeCard, WireLine, type CardNode, type WireEdge } from './elements';
import { nearestToward, type Point } from './layout';
import { NOTHING, useElements, type Choice, type Marks } from './useElements';

export interface End {
  node: string;
  /** Undefined if the wire was let go over the node, but on none of its pins. */
  pin?: string;
}

/** A wire that has been drawn out from a pin and let go: on a node, or else at a point. */
export interface Drop {
  start: Required<End>;
  startsAtOutput: boolean;
  end: End | undefined;
  at: Point;
  /** The id of the wire whose end has been moved. */
  moved: string | undefined;
}

export interface Gestures {
  drop: (drop: Drop) => void;
  addAt: (at: Point) => void;
  breakPin: (end: Required<End>, isOutput: boolean) => void;
}

export interface CanvasHandle {
  focus: () => void;
  fit: () => void;
  /** The place that is in the middle of the canvas. */
  middle: () => Point;
  /** Brings a node into sight, as soon as it is there. */
  reveal: (name: string) => void;
}

interface Props {
  graph: Graph;
  arrangement: Arrangement;
  marks: Marks;
  choice: Choice;
  onChoose: (change: (old: Choice) => Choice) => void;
  onOpen: (node: string) => void;
  onBreakpoint: (node: string) => void;
  /** Without them the graph can only be looked at. */
  gestures?: Gestures;
  /** It starts fitted each time, and leaves the editor's view of the graph as it was. */
  isPassing?: boolean;
  ref?: Ref<CanvasHandle>;
}

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { wire: WireLine };
const ADDING_KEYS = ['Shift', 'Control', 'Meta'];
const MARGIN = 32;
const LEAST_ZOOM = 0.03;
/** Below this, labels are too small to read. */
const LEGIBLE_ZOOM = 0.6;
const FAR_ZOOM = 0.3;

const toneOfNode = (node: CardNode) => `var(--${node.data.problem ? 'bad' : node.data.card.tone})`;
const nodeAt = (element: Element | null) => element?.closest<HTMLElement>('[data-node]')?.dataset.node;

function withChanges(old: readonly string[], changes: { id: string; selected: boolean }[]): string[] {
  const names = new Set(old);
  for (const { id, selected } of changes) names[selected ? 'add' : 'delete'](nameOf(id));
  return [...names];
}

function Surface({
  graph,
  arrangement,
  marks,
  choice,
  onChoose,
  onOpen,
  onBreakpoint,
  gestures,
  isPassing,
  ref,
}: Props) {
  const flow = useReactFlow<CardNode, WireEdge>();
  const frame = useRef<HTMLDivElement>(null);
  const { cards, positions, nodes, edges } = useElements(graph, arrangement, choice, marks);
  const isFar = useViewportStore((state) => state.transform[2] < FAR_ZOOM);
  const [wish, setWish] = useState<{ reveal: string; slides?: boolean } | { fit: number } | null>(
    arrangement.viewport && !isPassing ? null : { fit: isPassing ? FAR_ZOOM : LEGIBLE_ZOOM },
  );
  const [isReady, setReady] = useState(false);
  const movedWire = useRef<string>(undefined);
  useFocusOfPanel(frame, !isPassing);

  useImperativeHandle(
    ref,
    () => ({
      focus: () => frame.current?.focus(),
      fit: () => setWish({ fit: LEAST_ZOOM }),
      reveal: (reveal) => setWish({ reveal }),
      middle() {
        const { x, y, width, height } = frame.current!.getBoundingClientRect();
        return flow.screenToFlowPosition({ x: x + width / 2, y: y + height / 2 });
      },
    }),
    [flow],
  );

  useLayoutEffect(() => {
    if (!wish || !isReady || !frame.current) return;
    const { clientWidth: width, clientHeight: height } = frame.current;
    const boxes = cards
      .filter(({ name }) => 'fit' in wish || name === wish.reveal)
      .map((card) => ({ ...card, ...positions.get(card.name)! }));
    if (!boxes.length) return;
    setWish(null);
    const [left, top] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
    const [across, down] = [
      Math.max(...boxes.map((box) => box.x + box.width)) - left,
      Math.max(...boxes.map((box) => box.y + box.height)) - top,
    ];
    const now = flow.getViewport();
    if ('fit' in wish) {
      const zoom = Math.max(wish.fit, Math.min(1, (width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down));
      // One that is too large to read whole is shown from its first node.
      const centred = (room: number, start: number, size: number, first: number, margin: number) => {
        const spare = room - size * zoom;
        return (
          (spare > MARGIN ? spare / 2 : Math.max(spare - MARGIN, Math.min(MARGIN, margin - (first - start) * zoom))) -
          start * zoom
        );
      };
      void flow.setViewport({
        zoom,
        x: centred(width, left, across, boxes[0].x, MARGIN),
        y: centred(height, top, down, boxes[0].y, height / 2),
      });
      return;
    }
    // One that is out of sight comes to the middle, unless the arrow keys are walking toward it.
    const [x, y] = [now.x + left * now.zoom, now.y + top * now.zoom];
    const isSeen = x + across * now.zoom > 0 && x < width && y + down * now.zoom > 0 && y < height;
    const slides = now.zoom >= FAR_ZOOM && (isSeen || wish.slides);
    const zoom = slides ? now.zoom : Math.max(now.zoom, 0.8);
    const shifted = (at: number, room: number, start: number, size: number) =>
      (slides ? Math.max(MARGIN, Math.min(at, room - MARGIN - size * zoom)) : (room - size * zoom) / 2) - start * zoom;
    void flow.setViewport({ zoom, x: shifted(x, width, left, across), y: shifted(y, height, top, down) });
  }, [wish, isReady, cards, positions, flow]);

  useEffect(
    () => () => void (isReady && !isPassing && (arrangement.viewport = flow.getViewport())),
    [arrangement, flow, isReady, isPassing],
  );

  // What is in the middle stays there when a panel below takes some of the height, or gives it back.
  useEffect(() => {
    if (!isReady) return;
    const element = frame.current!;
    let { clientWidth: width, clientHeight: height } = element;
    const observer = new ResizeObserver(() => {
      if (!element.clientHeight) return;
      const now = flow.getViewport();
      if (height && element.clientWidth === width) {
        void flow.setViewport({ ...now, y: now.y + (element.clientHeight - height) / 2 });
      }
      ({ clientWidth: width, clientHeight: height } = element);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [flow, isReady]);

  const onNodesChange = useCallback<OnNodesChange<CardNode>>(
    (changes) => {
      const moves = changes.getByType('position');
      const choices = changes.getByType('select');
      if (moves.length)
        arrangement.move(
          moves.flatMap(({ id, position }) => (position ? [[nameOf(id), position] as [string, Point]] : [])),
          !moves[0].dragging,
        );
      if (choices.length) onChoose((old) => ({ ...old, nodes: withChanges(old.nodes, choices) }));
    },
    [arrangement, onChoose],
  );

  const onEdgesChange = useCallback<OnEdgesChange<WireEdge>>(
    (changes) => {
      const choices = changes.getByType('select');
      if (choices.length) onChoose((old) => ({ ...old, wires: withChanges(old.wires, choices) }));
    },
    [onChoose],
  );

  const onConnectEnd = useCallback(
    (event: globalThis.MouseEvent | TouchEvent, { fromHandle, toHandle, isValid }: FinalConnectionState) => {
      const { clientX: x, clientY: y } = 'changedTouches' in event ? event.changedTouches[0] : event;
      const under = document.elementFromPoint(x, y);
      const moved = movedWire.current;
      movedWire.current = undefined;
      if (!fromHandle || !frame.current?.contains(under)) return;
      const start = { node: nameOf(fromHandle.nodeId), pin: nameOf(fromHandle.id) };
      const over = nodeAt(under);
      const end =
        isValid && toHandle
          ? { node: nameOf(toHandle.nodeId), pin: nameOf(toHandle.id) }
          : over === undefined
            ? undefined
            : { node: over };
      // Letting go over the node that it came from is a change of mind.
      if (end?.node === start.node && !isValid) return;
      gestures?.drop({
        start,
        startsAtOutput: fromHandle.type === 'source',
        end,
        at: flow.screenToFlowPosition({ x, y }),
        moved,
      });
    },
    [flow, gestures],
  );
  const onReconnectStart = useCallback((_: unknown, edge: WireEdge) => void (movedWire.current = nameOf(edge.id)), []);
  const onInit = useCallback(() => setReady(true), []);

  function step(way: Point, adds: boolean) {
    const from = cards.find(({ name }) => name === choice.nodes.at(-1));
    const next = from ? nearestToward(positions, cards, from, way) : cards.at(0)?.name;
    if (next === undefined) return;
    onChoose((old) => ({ nodes: [...(adds ? old.nodes.filter((name) => name !== next) : []), next], wires: [] }));
    setWish({ reveal: next, slides: true });
  }

  function nudge({ x, y }: Point) {
    arrangement.move(
      choice.nodes.map((name) => [name, { x: positions.get(name)!.x + 20 * x, y: positions.get(name)!.y + 20 * y }]),
    );
  }

  function onKeyDown(event: KeyboardEvent) {
    const way = WAYS[event.key];
    const chord = chordOf(event);
    const last = choice.nodes.at(-1);
    const actions: Record<string, (() => unknown) | false> = {
      'Ctrl+A': () => onChoose(() => ({ nodes: cards.map(({ name }) => name), wires: [] })),
      Escape: choice.nodes.length + choice.wires.length > 0 && (() => onChoose(() => NOTHING)),
      F: () => setWish({ fit: LEAST_ZOOM }),
      '+': () => flow.zoomIn(),
      '=': () => flow.zoomIn(),
      '-': () => flow.zoomOut(),
      O: last !== undefined && (() => onOpen(last)),
      F9: last !== undefined && (() => onBreakpoint(last)),
    };
    const action =
      way && !event.altKey
        ? () => (chord.startsWith('Ctrl') ? choice.nodes.length && nudge(way) : step(way, event.shiftKey))
        : actions[chord];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Taking the focus makes a field write what was typed in it, which may make a node grow. */
  function onPointerDown() {
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      setTimeout(() => arrangement.hold(false));
    };
    for (const type of ['pointerup', 'pointercancel'])
      addEventListener(type, release, { capture: true, signal: listening.signal });
    arrangement.hold(true);
    frame.current?.focus({ preventScroll: true });
  }

  function onClick(event: MouseEvent) {
    const target = event.target as Element;
    const node = nodeAt(target);
    const pin = target.closest<HTMLElement>('[data-pin]');
    if (node !== undefined && target.closest('.graph-breakpoint')) onBreakpoint(node);
    else if (node !== undefined && pin && event.altKey)
      gestures?.breakPin({ node, pin: pin.dataset.pin! }, pin.matches('.graph-pin-source'));
  }

  /** A double click, or one with the right button. */
  function onAsk(event: MouseEvent) {
    const target = event.target as Element;
    const node = nodeAt(target);
    if (node !== undefined && event.type === 'dblclick' && !target.closest('button')) onOpen(node);
    if (!gestures || !target.matches('.react-flow__pane')) return;
    event.preventDefault();
    gestures.addAt(flow.screenToFlowPosition({ x: event.clientX, y: event.clientY }));
  }

  const focused = graph.findNode(choice.nodes.at(-1) ?? '');
  const wiring =
    focused && graph.wires.filter((wire) => wire.from === focused.name).map((wire) => `${wire.output} to ${wire.to}`);
  return (
    <div
      ref={frame}
      className={`graph-canvas${isFar ? ' far' : ''}`}
      role="application"
      aria-label={`The graph ${graph.name}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDownCapture={onPointerDown}
      onClick={onClick}
      onDoubleClick={onAsk}
      onContextMenu={onAsk}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        defaultViewport={arrangement.viewport}
        onInit={onInit}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onConnectEnd={onConnectEnd}
        onReconnectStart={onReconnectStart}
        onReconnect={gestures && leaveToConnectEnd}
        nodesConnectable={gestures !== undefined}
        nodesFocusable={false}
        edgesFocusable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        panActivationKeyCode={null}
        multiSelectionKeyCode={ADDING_KEYS}
        zIndexMode="manual"
        connectOnClick={false}
        connectionRadius={24}
        nodeDragThreshold={4}
        zoomOnDoubleClick={false}
        minZoom={LEAST_ZOOM}
        maxZoom={2}
        onlyRenderVisibleElements={cards.length > 60}
        proOptions={NO_LINK}
      >
        {!isFar && <Background gap={20} />}
        {cards.length > 30 && (
          <MiniMap<CardNode> pannable zoomable nodeColor={toneOfNode} width={150} height={100} ariaLabel="Overview" />
        )}
      </ReactFlow>
      <p className="graph-spoken" aria-live="polite">
        {focused &&
          [
            `${focused.name}, ${focused.kindName}`,
            ...wiring!,
            ...(marks.remarks.get(focused.name) ?? []).map(({ message }) => message),
          ].join('. ')}
      </p>
    </div>
  );
}

/** xyflow lets a wire's end be moved only if it has this to call. */
const leaveToConnectEnd = () => undefined;
/** The page links to nothing on the network. */
const NO_LINK = { hideAttribution: true };

export function Canvas(props: Props) {
  return (
    <ReactFlowProvider>
      <Surface {...props} />
    </ReactFlowProvider>
  );
}
