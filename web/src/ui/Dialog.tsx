import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** The words on the button that does the dialog's work. */
  action: string;
  /** Whether it keeps to one side, so that what it asks about stays in sight. */
  isAside?: boolean;
  onAction: () => void;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, action, isAside, onAction, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // A dialog that is taken away, and not closed, would leave the focus nowhere.
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onAction();
  };
  return (
    <dialog ref={dialog} class={isAside ? "aside" : undefined} aria-label={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        <div class="row end">
          <button type="button" formNoValidate onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class="primary">{action}</button>
        </div>
      </form>
    </dialog>
  );
}
