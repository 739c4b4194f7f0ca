// Text that is being typed in a panel's field, and is not yet in its file.
import { create } from 'zustand';

/** `commit` writes it there. Only the field with the focus can have any. */
export const useTyping = create<{ commit: (() => void) | null }>(() => ({ commit: null }));
