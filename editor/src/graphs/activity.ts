// What a run or a live game shows on a graph: signals, nodes at work, and breakpoints.
//
// Names are the library's own. `graph` is the one that was started, and a node inside a sub-graph is
// "holder/node".
import { create } from 'zustand';

export interface LitSignal {
  from: string;
  output: string;
  to: string;
  input: string;
  /** Seconds before the chosen moment. Older signals are fainter. */
  age?: number;
}

export interface GraphActivity {
  graph: string;
  signals: LitSignal[];
  /** Nodes that are waiting, playing or attached. */
  active: { node: string; note?: string }[];
  variables?: Record<string, string>;
  /** The node at which a breakpoint has stopped the game. */
  stoppedAt?: string;
}

export interface Activity {
  /** Says which moment this is. */
  caption: string;
  graphs: GraphActivity[];
}

export interface Breakpoint {
  graph: string;
  node: string;
}

export type BreakpointSetter = (point: Breakpoint, on: boolean) => void;

interface ActivityState {
  /** The newest is last, and is the one that is drawn. */
  shown: { source: string; activity: Activity }[];
  breakpoints: Breakpoint[];
  setBreakpoint: BreakpointSetter | null;
}

export const useActivity = create<ActivityState>(() => ({ shown: [], breakpoints: [], setBreakpoint: null }));

/** Replaces what `source` has lit. Null clears it. */
export function showActivity(source: 'try' | 'attach', activity: Activity | null): void {
  const others = useActivity.getState().shown.filter((each) => each.source !== source);
  useActivity.setState({ shown: activity ? [...others, { source, activity }] : others });
}

/** Nodes take breakpoints only while there is a setter. It answers with `showBreakpoints`. */
export function offerBreakpoints(setBreakpoint: BreakpointSetter | null): void {
  useActivity.setState({ setBreakpoint });
}

export function showBreakpoints(breakpoints: Breakpoint[]): void {
  useActivity.setState({ breakpoints });
}
