// The running games that have not reloaded since a file was saved. The tab keeps them through a reload of the page.

const KEY = 'games behind';

function read(): string[] {
  try {
    return sessionStorage.getItem(KEY)?.split('\n') ?? [];
  } catch {
    return [];
  }
}

const behind = new Set(read());

export const isBehind = (game: string): boolean => behind.has(game);

export function setBehind(game: string, is: boolean): void {
  if (is) behind.add(game);
  else behind.delete(game);
  try {
    sessionStorage.setItem(KEY, [...behind].join('\n'));
  } catch {
    // A browser may refuse a page its storage.
  }
}
