// A graph as xyflow's nodes and edges. One that has not changed stays the same object, and so is not drawn again.
import { useMemo, useState, useSyncExternalStore } from 'react';
import type { Graph, Wire } from '../model/graph';
import type { Lights } from '../model/lighting';
import type { Remark } from '../model/problems';
import type { Arrangement } from './arrangement';
import { cardsOf, mentionsOf, type Card } from './cards';
import { handlesOf, idOf, MENTION, type CardData, type CardNode, type WireEdge } from './elements';

export interface Choice {
  nodes: readonly string[];
  /** By their ids. */
  wires: readonly string[];
}

export const NOTHING: Choice = { nodes: [], wires: [] };

/** What is drawn on the nodes and wires, beside what the file says. */
export interface Marks {
  remarks: ReadonlyMap<string, Remark[]>;
  lights: Lights;
  /** Undefined while no game takes them. */
  breakpoints: ReadonlySet<string> | undefined;
}

/** Gives back the last value under each key, for as long as it is made from the same things. */
class Keeper<T> {
  private readonly kept = new Map<string, { from: unknown[]; value: T }>();

  get(key: string, from: unknown[], make: () => T): T {
    const old = this.kept.get(key);
    if (old && from.every((each, i) => each === old.from[i])) return old.value;
    const value = make();
    this.kept.set(key, { from, value });
    return value;
  }
}

function dataOf(card: Card, { remarks, lights, breakpoints }: Marks): CardData {
  const all = remarks.get(card.name) ?? [];
  const worst = all.find((remark) => !remark.isWarning) ?? all.at(0);
  return {
    card,
    problem: worst && { message: worst.message, isWarning: worst.isWarning, count: all.length },
    glow: lights.nodes.get(card.name),
    note: lights.active.get(card.name),
    isStopped: lights.stoppedAt.has(card.name),
    hasBreakpoint: breakpoints?.has(card.name),
  };
}

export function useElements(graph: Graph, arrangement: Arrangement, choice: Choice, marks: Marks) {
  const [keep] = useState(() => ({
    cards: new Keeper<Card>(),
    data: new Keeper<CardData>(),
    nodes: new Keeper<CardNode>(),
    edges: new Keeper<WireEdge>(),
  }));
  const version = useSyncExternalStore(arrangement.subscribe, arrangement.getVersion);
  const cards = useMemo(
    () => cardsOf(graph).map((card) => keep.cards.get(card.name, [JSON.stringify(card)], () => card)),
    [graph, keep],
  );
  const mentions = useMemo(() => mentionsOf(graph), [graph]);
  const links = useMemo(() => {
    // In the order of their pins, so that they leave a node without crossing.
    const pinOf = ({ from, output }: Wire) => graph.findNode(from)!.outputs.findIndex(({ name }) => name === output);
    return [...graph.wires.filter((wire) => !wire.isLoose).sort((a, b) => pinOf(a) - pinOf(b)), ...mentions];
  }, [graph, mentions]);
  const { positions } = useMemo(
    () => ({ positions: arrangement.arrange(cards, links), version }),
    [arrangement, cards, links, version],
  );
  const data = useMemo(
    () =>
      cards
        .map((card) => dataOf(card, marks))
        .map((each) => keep.data.get(each.card.name, [each.card, JSON.stringify({ ...each, card: 0 })], () => each)),
    [cards, marks, keep],
  );

  const chosen = useMemo(() => new Set(choice.nodes), [choice]);
  const { nodes } = useMemo(() => {
    const nodeOf = (own: CardData): CardNode => {
      const { name, width, height } = own.card;
      const [position, selected] = [positions.get(name)!, chosen.has(name)];
      const make = (): CardNode => ({
        id: idOf(name),
        type: 'card',
        data: own,
        position,
        selected,
        zIndex: selected ? 2 : own.problem ? 1 : 0,
        width,
        height,
        measured: { width, height },
        handles: handlesOf(own.card),
      });
      return keep.nodes.get(name, [own, position.x, position.y, selected], make);
    };
    return { nodes: data.map(nodeOf), version };
  }, [data, positions, chosen, keep, version]);

  const { routes } = arrangement;
  const edges = useMemo(() => {
    const ways = new Map(routes.map(({ from, to, points }) => [JSON.stringify([from, to]), points]));
    const kept = (edge: WireEdge) => keep.edges.get(edge.id, [JSON.stringify(edge)], () => edge);
    const shared = new Set(
      graph.wires.filter((wire) => wire.place).map((wire) => JSON.stringify([wire.from, wire.output])),
    );
    const wires = graph.wires
      .filter((wire) => !wire.isLoose)
      .map((wire) => {
        const selected = choice.wires.includes(wire.id);
        const showsTurn =
          (selected || (chosen.size === 1 && chosen.has(wire.from))) &&
          shared.has(JSON.stringify([wire.from, wire.output]));
        const label = [showsTurn && `#${wire.place + 1}`, wire.delay && `${wire.delay} s`].filter(Boolean).join(' · ');
        const isNear = chosen.has(wire.from) || chosen.has(wire.to);
        const ends = {
          source: idOf(wire.from),
          sourceHandle: idOf(wire.output),
          target: idOf(wire.to),
          targetHandle: idOf(wire.input),
        };
        const ariaLabel = `${wire.from}.${wire.output} to ${wire.to}.${wire.input}`;
        const own = {
          label,
          glow: marks.lights.wires.get(wire.id),
          isDelayed: wire.delay !== '',
          isMention: false,
          isNear,
          way: ways.get(JSON.stringify([wire.from, wire.to])),
        };
        return kept({
          id: idOf(wire.id),
          type: 'wire',
          ...ends,
          selected,
          reconnectable: selected && 'target',
          ariaLabel,
          data: own,
        });
      });
    const dotted = mentions.map(({ from, to }, i) => {
      const ends = { source: idOf(from), sourceHandle: MENTION, target: idOf(to), targetHandle: MENTION };
      const own = { label: '', isDelayed: false, isMention: true, isNear: chosen.has(from) || chosen.has(to) };
      return kept({
        id: `${MENTION}${i}`,
        type: 'wire',
        ...ends,
        selectable: false,
        reconnectable: false,
        ariaLabel: `${from} names ${to}`,
        data: own,
      });
    });
    return [...dotted, ...wires];
  }, [graph, mentions, routes, choice, chosen, marks.lights, keep]);

  return { cards, positions, nodes, edges };
}
