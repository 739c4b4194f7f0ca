// Where one graph's nodes are. A file has no place for that, so the layout follows each edit until the
// designer points at the canvas, when nodes must stay put. Once one is moved, the browser keeps the places.
import type { Viewport } from '@xyflow/react';
import { layOut, makeRoom, placeNewcomers, type Box, type Link, type Point, type Route } from './layout';

/** A larger graph is laid out when it is opened and on request, but not at each edit. */
const MOST_LAID_OUT_LIVE = 100;

function restore(key: string): Map<string, Point> | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? '') as [string, Point][];
    return new Map(stored.filter(([, { x, y }]) => Number.isFinite(x) && Number.isFinite(y)));
  } catch {
    return undefined;
  }
}

export class Arrangement {
  viewport: Viewport | undefined;
  /** Where the next node should go, if it has no wire to go by. */
  spot: Point | undefined;
  /** No node has been moved by hand. */
  isAutomatic: boolean;
  private isSettled = false;
  private isHeld = false;
  /** Those that have grown, and may now cover others. */
  private grown = new Set<string>();
  /** It keeps those of deleted nodes, for an undo. */
  private positions: Map<string, Point>;
  /** A wire has one until either of its nodes is moved. */
  routes: Route[] = [];
  private boxes: readonly Box[] = [];
  private shape = '';
  private version = 0;
  private readonly key: string;
  private readonly listeners = new Set<() => void>();

  constructor(key: string) {
    const stored = restore(key);
    this.key = key;
    this.positions = stored ?? new Map();
    this.isAutomatic = !stored;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly getVersion = (): number => this.version;

  private changed(): void {
    this.version++;
    for (const listener of this.listeners) listener();
  }

  /** Gives every box a place. */
  arrange(boxes: readonly Box[], links: readonly Link[]): ReadonlyMap<string, Point> {
    const newcomers = boxes.filter(({ name }) => !this.positions.has(name));
    const isLive = this.isAutomatic && !this.isSettled && boxes.length <= MOST_LAID_OUT_LIVE;
    const shape = isLive
      ? JSON.stringify([
          boxes.map(({ name, width, height }) => [name, width, height]),
          links.map(({ from, to }) => [from, to]),
        ])
      : '';
    if (isLive ? shape !== this.shape : newcomers.length > Math.min(boxes.length - 1, Math.max(8, boxes.length / 2)))
      ({ positions: this.positions, routes: this.routes } = layOut(boxes, links));
    else if (newcomers.length) {
      // One that has come as another went is that one, renamed.
      const names = new Set(boxes.map(({ name }) => name));
      const gone = this.boxes.filter(({ name }) => !names.has(name));
      if (gone.length === 1 && newcomers.length === 1)
        this.positions.set(newcomers[0].name, this.positions.get(gone[0].name)!);
      placeNewcomers(this.positions, boxes, links, this.spot);
    }
    if (newcomers.length) this.spot = undefined;
    const old = new Map(this.boxes.map((box) => [box.name, box]));
    for (const { name, height } of isLive ? [] : boxes)
      if (height > (old.get(name)?.height ?? height)) this.grown.add(name);
    const pushed = this.isHeld ? [] : makeRoom(this.positions, boxes, this.grown);
    if (!this.isHeld) this.grown.clear();
    this.dropRoutes(pushed);
    if (!this.isAutomatic && newcomers.length + pushed.length) this.store();
    [this.boxes, this.shape] = [boxes, shape];
    return this.positions;
  }

  /** Nothing moves by itself while a pointer is down. */
  hold(isHeld: boolean): void {
    [this.isHeld, this.isSettled] = [isHeld, true];
    if (this.grown.size) this.changed();
  }

  private dropRoutes(names: string[]): void {
    const moved = new Set(names);
    const rest = this.routes.filter(({ from, to }) => !moved.has(from) && !moved.has(to));
    if (rest.length < this.routes.length) this.routes = rest;
  }

  positionOf(name: string): Point | undefined {
    return this.positions.get(name);
  }

  /** A drag stores them only as it ends. */
  move(moves: [string, Point][], isOver = true): void {
    for (const [name, { x, y }] of moves) this.positions.set(name, { x: Math.round(x), y: Math.round(y) });
    this.dropRoutes(moves.map(([name]) => name));
    this.isAutomatic = false;
    if (isOver) this.store();
    this.changed();
  }

  /** Lays it all out again, and goes back to doing so by itself. */
  tidy(): void {
    [this.positions, this.shape, this.isAutomatic, this.isSettled] = [new Map(), '', true, false];
    this.store();
    this.changed();
  }

  private store(): void {
    try {
      if (this.isAutomatic) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify([...this.positions]));
    } catch {
      // The storage is full or switched off. The places then last until the page is closed.
    }
  }
}

const arrangements = new Map<string, Arrangement>();

export function arrangementOf(path: string, graph: string): Arrangement {
  const key = `gaskit.graph ${JSON.stringify([path, graph])}`;
  if (!arrangements.has(key)) arrangements.set(key, new Arrangement(key));
  return arrangements.get(key)!;
}
