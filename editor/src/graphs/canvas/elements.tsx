// How a node and a wire are drawn.
import {
  BaseEdge,
  Handle,
  Position,
  type Edge,
  type EdgeProps,
  type Node,
  type NodeHandle,
  type NodeProps,
} from '@xyflow/react';
import { memo, type CSSProperties } from 'react';
import { HEAD, PIN_ROW, type Card, type PlacedPin } from './cards';
import type { Point } from './layout';

export type CardData = {
  card: Card;
  /** The first of the library's problems with it, and how many there are. */
  problem?: { message: string; isWarning: boolean; count: number };
  glow?: number;
  /** It is at work, and this may say at what. */
  note?: string;
  isStopped: boolean;
  /** Undefined while no game takes breakpoints. */
  hasBreakpoint?: boolean;
};

export type WireData = {
  label: string;
  glow?: number;
  isDelayed: boolean;
  isMention: boolean;
  isNear: boolean;
  way?: Point[];
};

export type CardNode = Node<CardData, 'card'>;
export type WireEdge = Edge<WireData, 'wire'>;

/** xyflow puts ids into selectors, so they hold only plain characters. */
export const idOf = (name: string): string =>
  '_' + name.replace(/[^A-Za-z0-9]/g, (character) => `_${character.charCodeAt(0)}_`);
export const nameOf = (id: string | null | undefined): string =>
  (id ?? '').slice(1).replace(/_(\d+)_/g, (_, code: string) => String.fromCharCode(Number(code)));

/** Where the dotted line to an event that a node names is fastened. No name has this id. */
export const MENTION = 'mention';
const PIN_SIZE = 12;

export function handlesOf({ inputs, outputs, width, height }: Card): NodeHandle[] {
  const pin = (type: 'source' | 'target', x: number, { name, y }: PlacedPin): NodeHandle => {
    const position = type === 'source' ? Position.Right : Position.Left;
    return {
      id: idOf(name),
      type,
      position,
      x: x - PIN_SIZE / 2,
      y: y - PIN_SIZE / 2,
      width: PIN_SIZE,
      height: PIN_SIZE,
    };
  };
  return [
    ...inputs.map((each) => pin('target', 0, each)),
    ...outputs.map((each) => pin('source', width, each)),
    { id: MENTION, type: 'target', position: Position.Left, x: 0, y: HEAD / 2 },
    { id: MENTION, type: 'source', position: Position.Right, x: width - 1, y: height - 10 },
  ];
}

function Pins({ pins, type }: { pins: PlacedPin[]; type: 'source' | 'target' }) {
  return pins.map(({ name, y, isWired, isUnknown }) => (
    <div
      key={name}
      className={`graph-pin graph-pin-${type}${isUnknown ? ' unknown' : ''}`}
      style={{ top: y - PIN_ROW / 2 }}
      data-pin={name}
    >
      {y > HEAD && <span>{name}</span>}
      <Handle
        id={idOf(name)}
        type={type}
        position={type === 'source' ? Position.Right : Position.Left}
        className={isWired ? 'wired' : undefined}
      />
    </div>
  ));
}

export const NodeCard = memo(function NodeCard({ data }: NodeProps<CardNode>) {
  const { card, problem, glow, note, isStopped, hasBreakpoint } = data;
  const states = [
    problem && (problem.isWarning ? 'warned' : 'faulty'),
    glow && 'lit',
    note !== undefined && 'active',
    isStopped && 'stopped',
  ];
  const style = { '--tone': `var(--${card.tone})`, '--glow': glow } as CSSProperties;
  return (
    <div
      className={['graph-card', `tone-${card.tone}`, ...states.filter(Boolean)].join(' ')}
      style={style}
      data-node={card.name}
    >
      <div className="graph-card-head" title={card.help}>
        <b>{card.name}</b>
        {card.kindName !== card.name && <span>{card.kindName}</span>}
        {card.isLatent && (
          <svg className="icon" viewBox="0 0 16 16" aria-label="It waits">
            <path d="M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM8 5v3l2 1.5" />
          </svg>
        )}
      </div>
      {card.options.length > 0 && (
        <div className="graph-card-options" style={{ top: card.pinsEnd }}>
          {card.options.map(([key, value], i) => (
            <div key={i}>
              {key && <span>{key}</span>}
              {value}
            </div>
          ))}
        </div>
      )}
      <Pins pins={card.inputs} type="target" />
      <Pins pins={card.outputs} type="source" />
      <Handle
        id={MENTION}
        type="target"
        position={Position.Left}
        isConnectable={false}
        className="mention"
        style={{ top: HEAD / 2 }}
      />
      <Handle
        id={MENTION}
        type="source"
        position={Position.Right}
        isConnectable={false}
        className="mention"
        style={{ top: card.height - 10 }}
      />
      {problem && (
        <div className="graph-card-problem" title={problem.message}>
          {problem.count > 1 && `(${problem.count}) `}
          {problem.message.replaceAll('`', '')}
        </div>
      )}
      {(note || isStopped) && <div className="graph-card-note">{isStopped ? 'stopped here' : note}</div>}
      {hasBreakpoint !== undefined && (
        <button
          className="graph-breakpoint nodrag"
          tabIndex={-1}
          aria-pressed={hasBreakpoint}
          aria-label={`Break on ${card.name}`}
          title="Break here (F9)"
        />
      )}
    </div>
  );
});

/** One that leads back swings out below, so that it does not hide behind its nodes. */
function curveOf({
  sourceX: x1,
  sourceY: y1,
  targetX: x2,
  targetY: y2,
  data,
}: EdgeProps<WireEdge>): [path: string, x: number, y: number] {
  if (x2 > x1 - 20) {
    // A route's ends are halfway between columns, so it is drawn from a little further in.
    const way = (data?.way ?? []).map(({ x }, i, all) => ({
      x: x + (i === 0 ? 26 : i === all.length - 1 ? -26 : 0),
      y: all[Math.min(Math.max(i, 1), all.length - 2)].y,
    }));
    const points = [{ x: x1, y: y1 }, ...way, { x: x2, y: y2 }];
    const curves = points.slice(1).map((to, i) => {
      const reach = Math.max(way.length ? 0 : 30, (to.x - points[i].x) / 2);
      return `C${points[i].x + reach},${points[i].y} ${to.x - reach},${to.y} ${to.x},${to.y}`;
    });
    const middle = way.at(way.length >> 1) ?? { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
    return [`M${x1},${y1} ${curves.join(' ')}`, middle.x, middle.y];
  }
  const y = Math.abs(y2 - y1) > 140 ? (y1 + y2) / 2 : Math.max(y1, y2) + 76;
  return [
    `M${x1},${y1} C${x1 + 46},${y1} ${x1 + 46},${y} ${x1},${y} L${x2},${y} C${x2 - 46},${y} ${x2 - 46},${y2} ${x2},${y2}`,
    (x1 + x2) / 2,
    y,
  ];
}

export const WireLine = memo(function WireLine(props: EdgeProps<WireEdge>) {
  const { label, glow, isDelayed, isMention, isNear } = props.data!;
  const [path, x, y] = curveOf(props);
  const states = [
    glow && 'lit',
    isDelayed && 'delayed',
    isMention && 'mention',
    isNear && 'near',
    props.selected && 'chosen',
  ];
  return (
    <g className={['graph-wire', ...states.filter(Boolean)].join(' ')} style={{ '--glow': glow } as CSSProperties}>
      <BaseEdge path={path} interactionWidth={isMention ? 0 : 16} />
      {label && (
        <text x={x} y={y - 6}>
          {label}
        </text>
      )}
    </g>
  );
});
