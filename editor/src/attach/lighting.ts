// What a live actor's graphs are doing, in the terms of the graph editor.
import type { GraphActivity } from '../graphs/activity';
import type { Actor, Game, Waiting } from './protocol';

export function secondsText(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

/** The library writes twelve digits, which cannot be read as they change. */
export function withFewerDigits(text: string): string {
  return text.replace(/(?<![\w.])\d+\.\d{5,}(?![\w.])/g, (digits) => String(Number(Number(digits).toPrecision(Math.max(digits.indexOf('.') + 2, 4)))));
}

export function waitingText({ state, left, position }: Waiting): string {
  if (position !== undefined) return `${state} at ${secondsText(position)}`;
  if (left === undefined) return state;
  return state === 'due' ? `due in ${secondsText(left)}` : `${secondsText(left)} left`;
}

/** A graph that has already ended is still lit by its signals. Of several instances, the oldest gives the variables. */
export function activityOf(actor: Actor, stop: Game['stop']): GraphActivity[] {
  const instances = actor.graphs ?? [];
  const names = new Set([...instances.map(({ name }) => name), ...actor.signals.map(({ graph }) => graph)]);
  return [...names].map((graph) => {
    const own = instances.filter(({ name }) => name === graph);
    return {
      graph,
      signals: actor.signals.filter((signal) => signal.graph === graph),
      active: own.flatMap(({ waiting }) => waiting.map((wait) => ({ node: wait.node, note: waitingText(wait) }))),
      variables: Object.fromEntries(own[0]?.variables.map(({ name, value }) => [name, value]) ?? []),
      stoppedAt: stop?.graph === graph && stop.actor === actor.id ? stop.node : undefined,
    };
  });
}
