// The Attach panel: a running game, and what joins it to the rest of the page.
import { useEffect, type KeyboardEvent } from 'react';
import { offerBreakpoints, showActivity, showBreakpoints } from '../graphs/activity';
import type { Panel } from '../shell/panels';
import { onSaved } from '../store/documents';
import { ActorPane } from './ActorPane';
import { ActorRows } from './ActorRows';
import './attach.css';
import { attach, control, releaseGame, reloadAfterSave, setBreakpoint, setPanelShown } from './connection';
import { Details } from './Details';
import { activityOf, secondsText } from './lighting';
import { Messages } from './Messages';
import { stopOnShow, useAttach } from './state';
import { Toolbar } from './Toolbar';

onSaved(reloadAfterSave);
addEventListener('pagehide', releaseGame);

let lit = '';
let marked = '';
useAttach.subscribe((now, before) => {
  if (!now.game !== !before.game) offerBreakpoints(now.game && setBreakpoint);
  const points = now.game?.breakpoints.flatMap(({ graph, node, actor }) => (graph && node && !actor ? [{ graph, node }] : [])) ?? [];
  if (marked !== (marked = JSON.stringify(points))) showBreakpoints(points);

  const graphs = now.actor ? activityOf(now.actor, stopOnShow(now)) : [];
  const caption = `${now.attached?.name}: ${now.actor?.name}, ${secondsText(now.moment?.time ?? 0)}`;
  const activity = graphs.length ? { caption, graphs } : null;
  if (lit !== (lit = JSON.stringify(activity))) showActivity('attach', activity);
});

function Badge() {
  const state = useAttach(({ game }) => game && (game.paused ? 'paused' : 'live'));
  return state && <span className={`count attach-${state}`}>{state}</span>;
}

function Games() {
  const games = useAttach((state) => state.games);
  if (!games) return <p className="empty">Looking for games…</p>;
  return (
    <div className="empty">
      {games.length ? (
        games.map((game) => (
          <button key={game.id} className="primary" title={game.id} onClick={() => attach(game)}>
            Attach to {game.name}
          </button>
        ))
      ) : (
        <>
          <p>No game is running with its debugger on. One appears here as soon as it starts.</p>
          <p>
            A game turns it on with <code>gas_debugger_open</code>. To try it, run <code>scripts/demo arena --debug</code>.
          </p>
        </>
      )}
    </div>
  );
}

function onKeyDown(event: KeyboardEvent) {
  const { game } = useAttach.getState();
  if (!game || (event.key !== 'F8' && event.key !== 'F10')) return;
  event.preventDefault();
  if (event.key === 'F10') control('step', { frames: event.shiftKey ? 10 : 1 });
  else control(game.paused ? 'resume' : 'pause');
}

function AttachPanel({ visible }: { visible: boolean }) {
  const isAttached = useAttach((state) => state.attached !== null);
  useEffect(() => setPanelShown(visible), [visible]);
  if (!visible) return null;
  if (!isAttached) return <Games />;
  return (
    <div className="attach" onKeyDown={onKeyDown}>
      <Toolbar />
      <Messages />
      <div className="attach-columns">
        <ActorRows />
        <ActorPane />
        <Details />
      </div>
    </div>
  );
}

export const panels: Panel[] = [{ id: 'attach', title: 'Attach', place: 'below', order: 30, component: AttachPanel, badge: Badge }];
