import { create } from 'zustand';

export interface Notice {
  text: string;
  kind: 'info' | 'error';
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** Shows a line in a corner of the page, for a while. */
export function notify(text: string, kind: Notice['kind'] = 'info'): void {
  const notice = { text, kind };
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter((old) => old.text !== text).slice(-3), notice] }));
  setTimeout(() => dismiss(notice), kind === 'error' ? 10_000 : 4000);
}
