import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { create } from 'zustand';
import { Finder } from './Finder';
import { NewFile } from './NewFile';
import { Shortcuts } from './Shortcuts';

const DIALOGS = {
  find: { label: 'Go to a file or definition', Body: Finder },
  new: { label: 'New file', Body: NewFile },
  keys: { label: 'Keyboard shortcuts', Body: Shortcuts },
};

const useDialog = create<{ name: keyof typeof DIALOGS | null }>(() => ({ name: null }));

export function openDialog(name: keyof typeof DIALOGS): void {
  useDialog.setState({ name });
}

function Modal({ label, children }: { label: string; children: (close: () => void) => ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  // Closing the element first gives the focus back to where it was.
  const close = () => {
    dialog.current?.close();
    useDialog.setState({ name: null });
  };
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      onCancel={close}
      onPointerDown={(event) => event.target === dialog.current && close()}
    >
      {children(close)}
    </dialog>
  );
}

export function Dialogs() {
  const name = useDialog((state) => state.name);
  if (name === null) return null;
  const { label, Body } = DIALOGS[name];
  return (
    <Modal key={name} label={label}>
      {(close) => <Body close={close} />}
    </Modal>
  );
}
