import type { Step } from './useShownGraph';

/** The graphs that the one on show is inside. `onBack` gets how many of the steps remain. */
export function Trail({ trail, onBack }: { trail: readonly Step[]; onBack: (depth: number) => void }) {
  return trail.map(({ graph, holder }, depth) => (
    <button key={depth} className="quiet graph-step" title={`Back to ${graph}`} onClick={() => onBack(depth)}>
      {graph} <span className="faint">› {holder} ›</span>
    </button>
  ));
}
