// The tabs beside an actor: its log, its graphs, and the game's breakpoints.
import { Breakpoints } from './Breakpoints';
import { Graphs } from './Graphs';
import { LogLines } from './LogLines';
import { useAttach, type Tab } from './state';

const TABS = { log: ['Log', LogLines], graphs: ['Graphs', Graphs], breakpoints: ['Breakpoints', Breakpoints] } as const;

export function Details() {
  const tab = useAttach((state) => state.tab);
  const counts = {
    log: 0,
    graphs: useAttach((state) => state.actor?.graphs?.length),
    breakpoints: useAttach((state) => state.game?.breakpoints.length),
  };
  const [title, Shown] = TABS[tab];
  return (
    <section className="attach-details" aria-label={title}>
      <div className="attach-tabs">
        {(Object.keys(TABS) as Tab[]).map((id) => (
          <button key={id} className="quiet" aria-pressed={id === tab} onClick={() => useAttach.setState({ tab: id })}>
            {TABS[id][0]} {!!counts[id] && <span className="count">{counts[id]}</span>}
          </button>
        ))}
      </div>
      <Shown />
    </section>
  );
}
