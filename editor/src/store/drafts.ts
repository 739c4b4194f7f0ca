// Unsaved text, kept in the browser. A tab's own storage comes first, so that two tabs on one file
// each get their own work back. The lasting storage is for a new tab, or a new start of the command.

export interface Draft {
  text: string;
  /** The text of the file that it was made from. */
  origin: string;
}

const prefixOf = (root: string) => `draft\n${root}\n`;

function parse(stored: string | null): Draft | null {
  try {
    const draft = JSON.parse(stored ?? 'null') as Draft | null;
    return typeof draft?.text === 'string' && typeof draft.origin === 'string' ? draft : null;
  } catch {
    return null;
  }
}

/** A browser may refuse a page its storage. */
function storages(): Storage[] {
  try {
    return [localStorage, sessionStorage];
  } catch {
    return [];
  }
}

export function readDrafts(root: string): Map<string, Draft> {
  const drafts = new Map<string, Draft>();
  for (const storage of storages()) {
    for (const key of Object.keys(storage).filter((key) => key.startsWith(prefixOf(root)))) {
      const draft = parse(storage.getItem(key));
      if (draft) drafts.set(key.slice(prefixOf(root).length), draft);
    }
  }
  return drafts;
}

/** False if the browser has no room for it. */
export function keepDraft(root: string, path: string, draft: Draft): boolean {
  try {
    for (const storage of storages()) storage.setItem(prefixOf(root) + path, JSON.stringify(draft));
    return storages().length > 0;
  } catch {
    return false;
  }
}

/** Leaves a draft that another tab has made since. */
export function dropDraft(root: string, path: string, text: string): void {
  const key = prefixOf(root) + path;
  for (const storage of storages()) if (parse(storage.getItem(key))?.text === text) storage.removeItem(key);
}
