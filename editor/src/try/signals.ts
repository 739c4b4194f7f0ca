// Which signals are lit at a moment of a play.
import type { Activity, LitSignal } from '../graphs/activity';
import { countReached, timeText, type Entry, type Viewpoint } from '../views';

const GLOW_SECONDS = 2;
const MOST_LOOKED_AT = 5000;

/**
 * Those of the last two seconds, up to the cursor, and each wire once. Where several actors run one graph,
 * only the selected one's are lit, if it has any.
 */
export function activityAt({ model, cursor, lane }: Viewpoint): Activity | null {
  if (!model.signals.length) return null;
  const reached = countReached(model.signals, cursor);
  const byGraph = new Map<string, Entry[]>();
  for (const entry of model.signals.slice(Math.max(reached - MOST_LOOKED_AT, 0), reached)) {
    if (!entry.wire || entry.time < cursor.time - GLOW_SECONDS) continue;
    if (!byGraph.has(entry.wire.graph)) byGraph.set(entry.wire.graph, []);
    byGraph.get(entry.wire.graph)!.push(entry);
  }
  const graphs = [...byGraph].map(([graph, entries]) => {
    const own = entries.filter((entry) => entry.lane === lane);
    const signals = new Map<string, LitSignal>();
    for (const { wire, time } of own.length ? own : entries) {
      const { from, output, to, input } = wire!;
      signals.set(JSON.stringify(wire), { from, output, to, input, age: cursor.time - time });
    }
    return { graph, signals: [...signals.values()], active: [] };
  });
  return { caption: `Try, at ${timeText(cursor.time)}`, graphs };
}
