// Keeps the documents in step with the files. A change made outside replaces text that is saved, and
// is a conflict with text that is not: neither side is lost until the user has chosen.
import { create } from 'zustand';
import { notify } from '../shell/notices';
import { forget, onTransactions, open, replaceText, setSaved, takeOutsideText, tellSaved, useDocuments } from './documents';
import { dropDraft, keepDraft, readDrafts } from './drafts';
import { decode, EMPTY, encode, fromBase64, toBase64, type Decoded } from './encoding';
import { conflict } from './history';
import { call, messageOf, ServerError } from './server';
import { useTyping } from './typing';

const POLL_MS = 1000;

export interface DiskFile extends Decoded {
  /** Null if the file has gone, or could not be read. */
  version: string | null;
  /** Why it cannot be edited. */
  fault?: string;
  /** Set while there is a conflict: the file's text when the unsaved text was made from it. */
  forkedFrom?: string;
}

interface Disk {
  /** Null until the first listing. */
  project: { root: string; file: string | null; plugin: boolean } | null;
  files: ReadonlyMap<string, DiskFile>;
  /** Why the last listing failed. */
  trouble: string | null;
}

export const useDisk = create<Disk>(() => ({ project: null, files: new Map(), trouble: null }));

interface Listed {
  path: string;
  stamp: string;
  readOnly: boolean;
  bytes?: string;
  version?: string;
  fault?: string;
}

type Listing = NonNullable<Disk['project']> & { files: Listed[] };

let stamps: Record<string, string> = {};
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, or a listing from before a save could be taken for an outside change. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

const docAt = (path: string) => useDocuments.getState().docs.get(path);
const fileAt = (path: string) => useDisk.getState().files.get(path);
export const isConflict = (file: DiskFile | undefined) => file?.forkedFrom !== undefined;
export const isGone = (file: DiskFile | undefined) => file?.version === null && !file.fault;

function setFile(path: string, file: DiskFile | null): void {
  const files = new Map(useDisk.getState().files);
  if (file) files.set(path, file);
  else files.delete(path);
  useDisk.setState({ files });
}

function faultOf(listed: Listed, decoded: Decoded): string | undefined {
  if (!decoded.exact) return 'It is not UTF-8 or UTF-16, so saving it here would damage it.';
  return listed.fault ?? (listed.readOnly ? 'It is read-only on the disk.' : undefined);
}

function takeListed(listed: Listed): void {
  const { path } = listed;
  const old = fileAt(path);
  const doc = docAt(path);
  const decoded = listed.bytes === undefined ? EMPTY : decode(fromBase64(listed.bytes));
  const file: DiskFile = { ...decoded, version: listed.version ?? null, fault: faultOf(listed, decoded) };
  if (old && old.version === file.version && old.fault === file.fault) return;
  const isMine = old && doc?.dirty && doc.text !== file.text;
  if (isMine && isConflict(old)) file.forkedFrom = old.forkedFrom;
  else if (isMine && old.text !== file.text) file.forkedFrom = old.text;
  setFile(path, file);
  if (doc && !isMine) takeOutsideText(path, file.text);
  setSaved(path, file.text, file.fault !== undefined);
  if (useDisk.getState().project && old?.version !== file.version) tellSaved(path);
}

/** A file that is on show stays, since some programs save by removing it first. */
function takeGone(path: string, file: DiskFile): void {
  if (!docAt(path)?.dirty && path !== useDocuments.getState().current) {
    setFile(path, null);
    forget(path);
  } else if (!isGone(file)) {
    setFile(path, { ...file, version: null, fault: undefined, forkedFrom: undefined });
    setSaved(path, file.text, false);
  }
}

/** The text of each draft that this page has stored or found. */
const drafted = new Map<string, string>();

function restoreDrafts({ root, file: only }: Listing): void {
  for (const [path, draft] of readDrafts(root)) {
    const file = fileAt(path);
    if (!file && only !== null) continue;
    drafted.set(path, draft.text);
    if (!file) {
      setFile(path, { ...EMPTY, version: null });
      setSaved(path, null, false);
    } else if (file.text !== draft.text && file.text !== draft.origin) {
      setFile(path, { ...file, forkedFrom: draft.origin });
    }
    replaceText(path, draft.text);
  }
}

/** False if some unsaved text could not be stored. */
function storeDrafts(): boolean {
  const { project } = useDisk.getState();
  let kept = true;
  for (const { path, text, dirty } of project ? useDocuments.getState().docs.values() : []) {
    const file = fileAt(path)!;
    if (dirty) {
      if (keepDraft(project!.root, path, { text, origin: file.forkedFrom ?? file.text })) drafted.set(path, text);
      else kept = false;
    } else if (drafted.has(path)) {
      dropDraft(project!.root, path, drafted.get(path)!);
      drafted.delete(path);
    }
  }
  return kept;
}

/** False if a field has text that its file will not take. */
function commitTyping(): boolean {
  const { commit } = useTyping.getState();
  const { docs } = useDocuments.getState();
  commit?.();
  return !commit || useDocuments.getState().docs !== docs;
}

/** False if leaving the page would lose something. */
function keepWork(): boolean {
  const isCommitted = commitTyping();
  return storeDrafts() && isCommitted;
}

async function list(): Promise<void> {
  const listing = await call<Listing>('files', { stamps });
  const { files, ...project } = listing;
  stamps = Object.fromEntries(files.map((file) => [file.path, file.stamp]));
  for (const listed of files) if (listed.bytes !== undefined || listed.fault) takeListed(listed);
  for (const [path, file] of useDisk.getState().files) if (!Object.hasOwn(stamps, path)) takeGone(path, file);
  if (useDisk.getState().project) return;
  restoreDrafts(listing);
  useDisk.setState({ project });
}

export function refresh(): Promise<void> {
  return inTurn(list).then(
    () => useDisk.setState({ trouble: null }),
    (error: unknown) => useDisk.setState({ trouble: messageOf(error) }),
  );
}

async function write(path: string, text: string, old: DiskFile): Promise<void> {
  const bytes = encode(text, old);
  const { version } = await call<{ version: string }>('save', { path, bytes: toBase64(bytes), version: old.version });
  setFile(path, { ...decode(bytes), version });
  setSaved(path, text, false);
  storeDrafts();
  tellSaved(path);
}

/** Says why, if it fails. */
export function save(path: string): Promise<void> {
  return inTurn(async () => {
    const doc = docAt(path);
    const file = fileAt(path);
    if (!doc || !file || !(doc.dirty || isGone(file))) return;
    if (file.fault) throw new Error(file.fault);
    if (isConflict(file)) throw new ServerError(409, 'It has been changed outside the editor.');
    await write(path, doc.text, file);
  }).catch(async (error: unknown) => {
    const conflicts = error instanceof ServerError && error.status === 409;
    notify(`${path} is not saved. ${conflicts ? 'It has been changed outside the editor.' : messageOf(error)}`, 'error');
    if (!conflicts) return;
    await refresh();
    open(path);
  });
}

export async function saveAll(): Promise<void> {
  commitTyping();
  const dirty = [...useDocuments.getState().docs.values()].filter((doc) => doc.dirty);
  await Promise.all(dirty.map((doc) => save(doc.path)));
}

/** Throws what the server says, if it refuses. */
export async function createFile(path: string, text: string): Promise<void> {
  await inTurn(async () => {
    if (docAt(path)?.dirty) throw new Error(`${path} is there already`);
    await write(path, text, { ...EMPTY, version: null });
    replaceText(path, text);
  });
  open(path);
}

/** Ends a conflict in favour of the unsaved text, which the next save writes. */
export function keepMine(path: string): void {
  setFile(path, { ...fileAt(path)!, forkedFrom: undefined });
}

/** Ends a conflict with a merger of the two. Undo then takes back only the user's part. */
export function keepBoth(path: string, both: string): void {
  takeOutsideText(path, both);
  keepMine(path);
}

/** Goes back to what the file holds. Undo brings the unsaved text back, and its conflict if it had one. */
export function revert(path: string): void {
  const { text, forkedFrom } = fileAt(path)!;
  replaceText(path, text, forkedFrom === undefined ? undefined : conflict.of({ forkedFrom, isOpen: false }));
}

onTransactions((path, transactions) => {
  for (const effect of transactions.flatMap(({ effects }) => effects)) {
    if (effect.is(conflict)) setFile(path, { ...fileAt(path)!, forkedFrom: effect.value.isOpen ? effect.value.forkedFrom : undefined });
  }
});

export function followDisk(): void {
  // It goes on in a hidden tab, for a game that reloads what another editor saves.
  const poll = () => void refresh().then(() => setTimeout(poll, POLL_MS));
  poll();
  addEventListener('focus', () => void refresh());

  let timer: ReturnType<typeof setTimeout> | undefined;
  useDocuments.subscribe((now, before) => {
    if (now.docs === before.docs) return;
    clearTimeout(timer);
    timer = setTimeout(storeDrafts, 300);
  });
  addEventListener('pagehide', keepWork);
  addEventListener('beforeunload', (event) => keepWork() || event.preventDefault());
}
