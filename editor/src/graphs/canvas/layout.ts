// Where nodes go. dagre lays out each island of wired nodes, and the islands are stacked in the order of the file.
import { Graph, layout } from '@dagrejs/dagre';

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  name: string;
  width: number;
  height: number;
}

export interface Link {
  from: string;
  to: string;
}

/** The way that a long wire takes between the nodes that it passes. */
export interface Route extends Link {
  points: Point[];
}

export interface Layout {
  positions: Map<string, Point>;
  routes: Route[];
}

const ACROSS = 56;
const DOWN = 26;
const BETWEEN_ISLANDS = 44;
/** dagre gives a wire a hidden node in each column that it crosses, and its time goes by those. With more wires, only some steer it. */
const MOST_STEERING_LINKS = 80;
/** dagre recurses along a chain, and runs out of stack. A larger island is put in plain columns. */
const MOST_FOR_DAGRE = 1000;

interface Island {
  boxes: Box[];
  links: Link[];
}

function islandsOf(boxes: readonly Box[], links: readonly Link[]): Island[] {
  const leaders = new Map(boxes.map(({ name }) => [name, name]));
  const leaderOf = (name: string): string => {
    let leader = name;
    while (leaders.get(leader) !== leader) leader = leaders.get(leader)!;
    leaders.set(name, leader);
    return leader;
  };
  for (const { from, to } of links) leaders.set(leaderOf(to), leaderOf(from));
  const islands = new Map<string, Island>();
  for (const box of boxes) {
    if (!islands.has(leaderOf(box.name))) islands.set(leaderOf(box.name), { boxes: [], links: [] });
    islands.get(leaderOf(box.name))!.boxes.push(box);
  }
  for (const link of links) islands.get(leaderOf(link.from))!.links.push(link);
  return [...islands.values()];
}

/** How many wires each node is from one that nothing leads to. */
function stepsOf({ boxes, links }: Island): Map<string, number> {
  const onward = new Map(boxes.map(({ name }) => [name, [] as string[]]));
  for (const { from, to } of links) onward.get(from)!.push(to);
  const reached = new Set(links.map(({ to }) => to));
  const steps = new Map<string, number>();
  for (const { name } of [...boxes.filter((box) => !reached.has(box.name)), ...boxes]) {
    const queue = steps.has(name) ? [] : [name];
    if (queue.length) steps.set(name, 0);
    for (const from of queue)
      for (const to of onward.get(from)!) {
        if (steps.has(to)) continue;
        steps.set(to, steps.get(from)! + 1);
        queue.push(to);
      }
  }
  return steps;
}

function inColumns({ boxes }: Island, steps: Map<string, number>): Point[] {
  const pitch = boxes.reduce((most, { width }) => Math.max(most, width), 0) + ACROSS;
  const heights: number[] = [];
  return boxes.map(({ name, height }) => {
    const column = steps.get(name)!;
    const y = heights[column] ?? 0;
    heights[column] = y + height + DOWN;
    return { x: column * pitch, y };
  });
}

function layOutIsland(island: Island): { points: Point[]; routes: Route[] } {
  const steps = stepsOf(island);
  if (island.boxes.length === 1 || island.boxes.length > MOST_FOR_DAGRE)
    return { points: inColumns(island, steps), routes: [] };
  const isLarge = island.links.length > MOST_STEERING_LINKS;
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    nodesep: DOWN,
    ranksep: ACROSS,
    edgesep: 16,
    ranker: isLarge ? 'tight-tree' : 'network-simplex',
  });
  // By number, since dagre keeps nodes in plain objects, where some names mean something.
  const ids = new Map(island.boxes.map(({ name }, i) => [name, `n${i}`]));
  for (const { name, width, height } of island.boxes) graph.setNode(ids.get(name)!, { width, height });
  const links = island.links.filter(({ from, to }) => !isLarge || steps.get(to)! > steps.get(from)!);
  // dagre stacks them from the bottom, and the first to fire should be on top.
  for (const { from, to } of links.toReversed()) graph.setEdge(ids.get(from)!, ids.get(to)!, {});
  layout(graph);
  const points = island.boxes.map(({ name, width, height }) => {
    const { x, y } = graph.node(ids.get(name)!) as Point;
    return { x: Math.round(x - width / 2), y: Math.round(y - height / 2) };
  });
  // dagre's first and last points are on the nodes, and a wire to the next column has one between them.
  const routes = links.map(({ from, to }) => ({
    from,
    to,
    points: (graph.edge(ids.get(from)!, ids.get(to)!) as { points: Point[] }).points.slice(1, -1),
  }));
  return { points, routes: routes.filter((route) => route.points.length > 1 && route.points[0].x < route.points[1].x) };
}

export function layOut(boxes: readonly Box[], allLinks: readonly Link[]): Layout {
  const names = new Set(boxes.map(({ name }) => name));
  const links = allLinks.filter(({ from, to }) => from !== to && names.has(from) && names.has(to));
  const islands = islandsOf(boxes, links).map((island) => {
    const { points, routes } = layOutIsland(island);
    const extent = (end: (box: Box, point: Point) => number) =>
      island.boxes.reduce((most, box, i) => Math.max(most, end(box, points[i])), 0);
    return {
      ...island,
      points,
      routes,
      width: extent((box, { x }) => x + box.width),
      height: extent((box, { y }) => y + box.height),
    };
  });
  // A tall stack is broken into columns, to be about as wide as a window.
  const area = islands.reduce((sum, { width, height }) => sum + (width + 2 * ACROSS) * (height + BETWEEN_ISLANDS), 0);
  const mostHeight = Math.max(1200, Math.sqrt(area / 1.4));
  const positions = new Map<string, Point>();
  const allRoutes: Route[] = [];
  let [left, top, right] = [0, 0, 0];
  for (const { boxes: own, points, routes, width, height } of islands) {
    if (top && top + height > mostHeight) [left, top] = [right + 2 * ACROSS, 0];
    const shifted = ({ x, y }: Point) => ({ x: left + x, y: top + y });
    own.forEach(({ name }, i) => positions.set(name, shifted(points[i])));
    for (const route of routes) allRoutes.push({ ...route, points: route.points.map(shifted) });
    top += height + BETWEEN_ISLANDS;
    right = Math.max(right, left + width);
  }
  return { positions, routes: allRoutes };
}

/** Finds room for the boxes that have no place, each beside one that it is wired to, or else from `spot` downward, or else below the rest. */
export function placeNewcomers(
  positions: Map<string, Point>,
  boxes: readonly Box[],
  links: readonly Link[],
  spot?: Point,
): void {
  const placed = boxes.filter(({ name }) => positions.has(name));
  for (const box of boxes.filter(({ name }) => !positions.has(name))) {
    const sender = placed.find(({ name }) => links.some(({ from, to }) => from === name && to === box.name));
    const receiver = placed.find(({ name }) => links.some(({ from, to }) => to === name && from === box.name));
    const beside = positions.get((sender ?? receiver)?.name ?? '');
    const bottom = Math.max(0, ...placed.map(({ name, height }) => positions.get(name)!.y + height + BETWEEN_ISLANDS));
    const point = beside
      ? { x: beside.x + (sender ? sender.width + ACROSS : -box.width - ACROSS), y: beside.y }
      : spot
        ? { x: spot.x - box.width / 2, y: spot.y - box.height / 2 }
        : { x: 0, y: bottom };
    const isInTheWay = ({ name, width, height }: Box) => {
      const { x, y } = positions.get(name)!;
      return (
        x < point.x + box.width && point.x < x + width && y < point.y + box.height + DOWN && point.y < y + height + DOWN
      );
    };
    for (let other = placed.find(isInTheWay); other; other = placed.find(isInTheWay))
      point.y = positions.get(other.name)!.y + other.height + DOWN;
    positions.set(box.name, point);
    placed.push(box);
  }
}

/** Pushes down whatever those boxes have grown over, and so on. Gives the names of those that it has moved. */
export function makeRoom(positions: Map<string, Point>, boxes: readonly Box[], grown: ReadonlySet<string>): string[] {
  const pushed = new Set<string>();
  // From the top down, so that each is moved only once.
  const inOrder = grown.size ? boxes.toSorted((a, b) => positions.get(a.name)!.y - positions.get(b.name)!.y) : [];
  const above: Box[] = [];
  for (const box of inOrder) {
    const { x, y } = positions.get(box.name)!;
    const bottoms = above.map((other) => {
      const at = positions.get(other.name)!;
      return at.x < x + box.width && x < at.x + other.width ? at.y + other.height + DOWN / 2 : y;
    });
    const clear = Math.max(y, ...bottoms);
    if (clear > y) pushed.add(box.name);
    positions.set(box.name, { x, y: clear });
    if (clear > y || grown.has(box.name)) above.push(box);
  }
  return [...pushed];
}

/** The box that an arrow key leads to: the nearest that way, where being off to one side counts for more. */
export function nearestToward(
  positions: ReadonlyMap<string, Point>,
  boxes: readonly Box[],
  from: Box,
  way: Point,
): string | undefined {
  const centreOf = ({ name, width, height }: Box) => ({
    x: positions.get(name)!.x + width / 2,
    y: positions.get(name)!.y + height / 2,
  });
  const start = centreOf(from);
  let best: { name: string; cost: number } | undefined;
  for (const box of boxes) {
    const [dx, dy] = [centreOf(box).x - start.x, centreOf(box).y - start.y];
    const ahead = dx * way.x + dy * way.y;
    const cost = ahead + 2.5 * Math.abs(dx * way.y + dy * way.x);
    if (ahead > (way.x ? from.width : from.height) / 2 && (!best || cost < best.cost)) best = { name: box.name, cost };
  }
  return best?.name;
}
