// Finding games, and talking to one. It goes on while the panel is hidden, so that graphs stay lit and a save still reloads.
//
// One loop makes every request, so answers come in order. The game takes three seconds of silence for a page that has gone, and a
// browser slows a hidden tab's timers, so the loop has none: it asks the server to wait before each view.
import { notify } from '../shell/notices';
import { refresh } from '../store/disk';
import { call, messageOf } from '../store/server';
import { isBehind, setBehind } from './behind';
import { requestText, type Answer, type Arguments, type Game, type Id, type Names, type Place, type Reload, type View } from './protocol';
import { NOTHING_KNOWN, isSmallEnoughToKeep, useAttach, withNews, type Listing, type Wanted } from './state';

const VIEW_MS = 100;
/** In views. The list is dearer to the game than an actor is, and a search looks at every one of them. */
const LIST_EVERY = 5;
const SEARCH_EVERY = 20;
const FILES_EVERY = 10;
const LOOK_MS = 1000;

const { getState: get, setState: set } = useAttach;

interface Relayed<Rest> {
  answer?: Answer<Rest>;
  silence?: string;
  gone?: boolean;
}

class Connection {
  #views = 0;
  #commands: (() => Promise<void>)[] = [];
  /** Of a view that is only waiting its turn, and so can give way. */
  #idle: AbortController | undefined;
  #isUrgent = true;
  #isOpen = true;
  #log = { of: '', after: 0 };
  #list = { query: '', age: 0 };
  #keepsFrames: boolean | undefined;

  constructor(
    readonly listing: Listing,
    breakpoints: Place[],
  ) {
    this.#restore(breakpoints);
    void this.#run();
  }

  /** With a `pause`, the server waits that long first. Gives nothing if the game has not answered. */
  async #ask<Rest>(verb: string, given?: Arguments, pause = 0, signal?: AbortSignal): Promise<Answer<Rest> | undefined> {
    const body = { game: this.listing.id, request: requestText(verb, given), pause };
    const { answer, silence, gone } = await call<Relayed<Rest>>('ask', body, signal);
    if (!this.#isOpen) return undefined;
    if (gone) lose();
    else set({ silence: silence ?? null });
    return answer;
  }

  async #run(): Promise<void> {
    while (this.#isOpen) {
      try {
        await (this.#commands.shift() ?? (() => this.#view()))();
      } catch (error) {
        if (!this.#isOpen || (error instanceof DOMException && error.name === 'AbortError')) continue;
        set({ silence: messageOf(error) });
        await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
      }
    }
  }

  hurry(): void {
    this.#isUrgent = true;
    this.#idle?.abort();
  }

  /** A refusal is shown, and gives nothing. */
  command<Rest>(verb: string, given?: Arguments, then?: (answer: Rest) => void): void {
    this.#commands.push(async () => {
      const answer = await this.#ask<Rest>(verb, given);
      if (!this.#isOpen) return;
      if (!answer || answer.error !== undefined) return set({ refusal: answer?.error ?? `The game has not taken the request to ${verb}.` });
      this.#list.query = '';
      this.#takeGame(answer.game);
      then?.(answer);
    });
    this.hurry();
  }

  #restore(breakpoints: Place[]): void {
    for (const { ability, graph, node, actor } of breakpoints) this.command('break', { ability, graph, node, actor });
  }

  #takeGame(game: Game): void {
    const { game: before, keepFrames, frame } = get();
    set({ game });
    if (before && before.session !== game.session) {
      this.#keepsFrames = undefined;
      this.#restore(before.breakpoints);
      set({ hasReloaded: false });
    } else if (before && before.content !== game.content) set({ hasReloaded: true });
    if (before?.content !== game.content) this.command<Names>('names', {}, (names) => set({ names }));
    const keeps = keepFrames ?? isSmallEnoughToKeep(game.actors, this.#keepsFrames ?? false);
    if (keeps !== (this.#keepsFrames ?? false) || (keepFrames !== null && this.#keepsFrames === undefined)) this.command('history', { on: keeps });
    this.#keepsFrames = keeps;

    const { stop } = game;
    if (!stop || stop.number === before?.stop?.number) return;
    // A game that cannot be paused has gone on, so its kept frame stands in for the pause.
    const isKept = game.cannot.pause && game.history && frame === null;
    if (!game.paused && !isKept) return;
    want({ selected: stop.actor, frame: game.paused ? null : stop.frame });
    set({ stop, tab: stop.node ? 'graphs' : 'log' });
  }

  async #view(): Promise<void> {
    const { selected, attribute, frame, find, from, count } = get();
    const query = JSON.stringify([find, from, count, frame]);
    const needsList = query !== this.#list.query || ++this.#list.age >= (find ? SEARCH_EVERY : LIST_EVERY);
    const after = this.#log.of === selected ? this.#log.after : 0;
    const asked = { actor: selected, attribute, after, frame: frame ?? undefined, ...(needsList && { find, from, count }) };
    const pause = this.#isUrgent ? 0 : VIEW_MS;
    this.#isUrgent = false;
    this.#idle = pause ? new AbortController() : undefined;
    const answer = await this.#ask<View>('view', asked, pause, this.#idle?.signal);
    this.#idle = undefined;
    if (!answer) return;
    // The frames may have been dropped, or the search may be too long.
    if (answer.error !== undefined) return frame === null ? set({ silence: answer.error }) : set({ frame: null });

    const { game, time, actors, actor = null, log } = answer;
    if (actors) this.#list = { query, age: 0 };
    const lines = log ? withNews(after ? get().lines : [], log) : [];
    this.#log = { of: selected, after: log?.last ?? 0 };
    set({ moment: { frame: answer.frame, time }, actor, lines, ...(actors && { actors: { ...actors, find } }) });
    this.#takeGame(game);
    this.#followFiles(game);
  }

  #followFiles({ cannot }: Game): void {
    // The editor's own look at the disk is on a timer, so it all but stops behind another editor's window.
    if (++this.#views % FILES_EVERY === 0 && document.hidden) void refresh();
    if (!get().reloadOnSave || !isBehind(this.listing.id)) return;
    if (!cannot.reload) return reload();
    setBehind(this.listing.id, false);
    set({ reload: { problems: [], changed: false, failure: cannot.reload } });
  }

  close(): void {
    this.#isOpen = false;
    this.#idle?.abort();
  }

  /** It is sent even as the page closes. */
  release(): void {
    navigator.sendBeacon('api/ask', JSON.stringify({ game: this.listing.id, request: 'detach' }));
  }
}

let connection: Connection | undefined;
/** A game that has ended, whose next run is attached in its place. */
let awaited: { name: string; breakpoints: Place[] } | undefined;
let isPanelShown = false;
let hasDetached = false;
let isLooking = false;

export function attach(listing: Listing): void {
  const breakpoints = awaited?.name === listing.name ? awaited.breakpoints : [];
  detach();
  hasDetached = false;
  set({ attached: listing });
  connection = new Connection(listing, breakpoints);
}

function close(): void {
  connection?.close();
  connection = undefined;
  set({ ...NOTHING_KNOWN, attached: null });
}

export function detach(): void {
  connection?.release();
  close();
  awaited = undefined;
  hasDetached = true;
}

function lose(): void {
  const { attached, game, games } = get();
  // The next run has other actors.
  awaited = { name: attached!.name, breakpoints: game?.breakpoints.filter((point) => !point.actor) ?? [] };
  close();
  set({ games: games?.filter(({ id }) => id !== attached!.id) });
  notify(`${attached!.name} has ended.`, 'info');
  void lookForGames();
}

function gameToJoin(games: Listing[]): Listing | undefined {
  if (connection || hasDetached) return undefined;
  const candidates = awaited ? games.filter(({ name }) => name === awaited!.name) : games;
  return candidates.length === 1 ? candidates[0] : undefined;
}

async function listGames(): Promise<Listing[]> {
  const { games } = await call<{ games: Listing[] }>('games').catch(() => ({ games: [] }));
  return games.sort((a, b) => a.id.localeCompare(b.id));
}

async function lookForGames(): Promise<void> {
  if (isLooking) return;
  isLooking = true;
  while (isPanelShown || awaited) {
    const games = await listGames();
    if (JSON.stringify(games) !== JSON.stringify(get().games)) set({ games });
    const game = gameToJoin(games);
    if (game) attach(game);
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  isLooking = false;
}

export function setPanelShown(isShown: boolean): void {
  isPanelShown = isShown;
  void lookForGames();
}

export function want(changes: Partial<Wanted>): void {
  const state = get();
  if (Object.entries(changes).every(([key, value]) => state[key as keyof Wanted] === value)) return;
  set({ ...changes, ...(changes.selected && changes.selected !== state.selected && { refusal: null }) });
  connection?.hurry();
}

export function command(verb: string, given?: Arguments): void {
  set({ refusal: null });
  connection?.command(verb, given);
}

/** It acts on the live game, so that is what is shown next. */
export function control(verb: string, given?: Arguments): void {
  want({ frame: null });
  command(verb, given);
}

export function change(verb: string, actor: Id, given: Arguments): void {
  if (get().frame !== null) notify('The past cannot be changed, so that goes to the live game, which is now shown.', 'info');
  control(verb, { actor, ...given });
}

export function setBreakpoint({ ability, graph, node, actor }: Place, on: boolean): void {
  command('break', { ability, graph, node, actor, on });
}

export function keepFrames(on: boolean): void {
  set({ keepFrames: on });
  want({ frame: null });
  connection?.hurry();
}

export function reload(): void {
  set({ refusal: null });
  if (connection) setBehind(connection.listing.id, false);
  connection?.command<{ reload: Reload }>('reload', {}, (answer) => {
    set({ reload: answer.reload, ...(!answer.reload.failure && { hasReloaded: true }) });
    if (answer.reload.failure && !isPanelShown) notify(`${get().attached?.name} has not reloaded: ${answer.reload.failure}`, 'error');
  });
}

/** Files that are saved together make one reload. A game that is not attached has its reload once it is. */
export function reloadAfterSave(): void {
  const attached = connection?.listing.id;
  if (attached) setBehind(attached, true);
  void listGames().then((games) => games.forEach(({ id }) => id === attached || setBehind(id, true)));
}

export function releaseGame(): void {
  connection?.release();
}
