// The address says which file is open, so that a reload stays there and Back undoes a jump.
import { definitionsIn, topFiles } from '../store/definitions';
import { useDisk } from '../store/disk';
import { currentDoc, jumpTo, open, stateOf, useDocuments } from '../store/documents';
import { isYaml } from '../store/yaml';
import { showPanel, showText, useLayout } from './layout';
import { PANELS } from './panels';

const parameters = () => new URLSearchParams(location.hash.slice(1));

/** Keeps whatever else a panel has put there. */
function addressOf(path: string): string {
  const now = parameters();
  now.set('file', path);
  now.delete('panel');
  return `#${now}`;
}

export function nameOfFolder(root: string): string {
  return root.split('/').findLast(Boolean) ?? root;
}

function firstFile(): string | undefined {
  const { docs } = useDocuments.getState();
  const unsaved = [...docs.values()].find((doc) => doc.dirty)?.path;
  const tops = topFiles().sort((a, b) => a.split('/').length - b.split('/').length);
  const choices = [parameters().get('file'), useDisk.getState().project?.file, unsaved, tops.find(isYaml), tops[0]];
  return choices.find((path): path is string => docs.has(path ?? ''));
}

/** Opens the panel for what the open file defines, if none is open and there is room for one. */
export function showFittingPanel(): void {
  const doc = currentDoc();
  const sections = new Set(doc ? definitionsIn(doc).map(({ section }) => section) : []);
  const fitting = PANELS.find((panel) => panel.follows?.some((section) => sections.has(section)));
  if (fitting && useLayout.getState().beside === null && innerWidth >= 1000) showPanel(fitting.id);
}

function start(): void {
  const asked = parameters().get('panel');
  const isReload = parameters().has('file');
  open(firstFile() ?? '');
  if (!isReload) showFittingPanel();
  if (asked !== null) showPanel(asked);
}

function showTitle(): void {
  const { docs, current } = useDocuments.getState();
  const unsaved = [...docs.values()].some((doc) => doc.dirty) ? '• ' : '';
  const folder = nameOfFolder(useDisk.getState().project?.root ?? '');
  document.title = unsaved + [current, folder, 'gaskit'].filter(Boolean).join(' – ');
}

export function followAddress(): void {
  let goingBack = false;
  /** Where the cursor was before the latest change of selection. */
  let cursor = 0;

  useDisk.subscribe((now, before) => now.project !== before.project && start());
  useDocuments.subscribe((now, before) => {
    showTitle();
    if (now.current === null) return;
    const jumped = now.selection !== before.selection && now.selection?.by === 'jump';
    if (jumped) showText();
    if (before.current === null) {
      history.replaceState(null, '', addressOf(now.current));
    } else if (!goingBack && (jumped || now.current !== before.current)) {
      history.replaceState({ cursor }, '');
      history.pushState({ cursor: now.selection?.from }, '', addressOf(now.current));
    }
    cursor = stateOf(now.current)?.selection.main.head ?? 0;
  });
  addEventListener('popstate', ({ state }: { state: { cursor?: number } | null }) => {
    const path = parameters().get('file') ?? '';
    goingBack = true;
    if (state?.cursor === undefined || !useLayout.getState().text) open(path);
    else jumpTo(path, { from: state.cursor, to: state.cursor });
    goingBack = false;
    showPanel(parameters().get('panel') ?? '');
  });
}
