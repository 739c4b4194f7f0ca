// Pausing, stepping, scrubbing and reloading.
import { attach, control, detach, keepFrames, reload, want } from './connection';
import { secondsText } from './lighting';
import type { Game } from './protocol';
import { useAttach } from './state';

function GameChoice() {
  const attached = useAttach((state) => state.attached);
  const games = useAttach((state) => state.games);
  if (!attached || !games || games.length < 2) return <strong className="attach-name">{attached?.name}</strong>;
  return (
    <select aria-label="Game" value={attached.id} onChange={(event) => attach(games[event.target.selectedIndex])}>
      {games.map(({ id, name }, index) => (
        <option key={id} value={id}>
          {index + 1}. {name}
        </option>
      ))}
    </select>
  );
}

function Scrubber({ game }: { game: Game }) {
  const frame = useAttach((state) => state.frame);
  const moment = useAttach((state) => state.moment);
  const first = game.history?.first ?? game.frame;
  const back = moment && frame !== null ? game.frame - moment.frame : 0;
  return (
    <>
      <input
        type="range"
        aria-label="Frame"
        aria-valuetext={frame === null ? 'live' : `${game.frame - frame} frames ago`}
        min={first}
        max={Math.max(game.frame, first + 1)}
        value={frame ?? game.frame + 1}
        disabled={!game.history?.count}
        onChange={({ target }) => want({ frame: target.valueAsNumber < game.frame ? target.valueAsNumber : null })}
      />
      <span className={`attach-moment ${back ? 'attach-paused' : 'faint'}`}>
        {moment && secondsText(moment.time)}
        {back > 0 && `, ${back} ${back === 1 ? 'frame' : 'frames'} ago`}
      </span>
      <button aria-pressed={frame === null} className="quiet" onClick={() => want({ frame: null })}>
        Live
      </button>
      <label title="For scrubbing. The game copies its whole state in each frame, which a large world will feel.">
        <input type="checkbox" checked={!!game.history} onChange={({ target }) => keepFrames(target.checked)} /> Keep frames
      </label>
    </>
  );
}

export function Toolbar() {
  const game = useAttach((state) => state.game);
  const reloadOnSave = useAttach((state) => state.reloadOnSave);
  return (
    <div className="toolbar">
      <GameChoice />
      {game && (
        <>
          <button
            className={`attach-pause ${game.paused ? 'primary' : ''}`}
            disabled={!!game.cannot.pause}
            title="F8"
            onClick={() => control(game.paused ? 'resume' : 'pause')}
          >
            {game.paused ? 'Resume' : 'Pause'}
          </button>
          <button
            disabled={!!game.cannot.pause}
            title="One frame (F10), or ten with Shift"
            onClick={(event) => control('step', { frames: event.shiftKey ? 10 : 1 })}
          >
            Step
          </button>
          <Scrubber game={game} />
          <button disabled={!!game.cannot.reload} title={game.cannot.reload ?? 'Has the game read its files again'} onClick={reload}>
            Reload
          </button>
          <label>
            <input type="checkbox" checked={reloadOnSave} onChange={() => useAttach.setState({ reloadOnSave: !reloadOnSave })} /> On save
          </label>
        </>
      )}
      <button className="quiet" onClick={detach}>
        Detach
      </button>
    </div>
  );
}
