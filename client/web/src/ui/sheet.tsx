/** A modal dialog: a sheet at the bottom of a phone, and a window elsewhere. It is open while it is drawn. */

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Announcer } from "./announcer.tsx";
import { IconButton } from "./icon.tsx";

interface SheetProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
  /** Buttons that stay in sight below the content, which scrolls. */
  actions?: ComponentChildren;
  class?: string;
}

export function Sheet({ title, onClose, children, actions, class: extra = "" }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const wasPressedOutside = useRef(false);
  const titleId = useId();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    // The element may be out of the document by now, and then closing it would not give the focus back.
    return () => {
      element?.close();
      if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`sheet ${extra}`}
      aria-labelledby={titleId}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
      // A drag that selects text may end on the backdrop.
      onPointerDown={(event) => wasPressedOutside.current = event.target === dialog.current}
      onClick={(event) => event.target === dialog.current && wasPressedOutside.current && onClose()}
    >
      <div class="sheet-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div class="sheet-body" tabIndex={0} role="group" aria-labelledby={titleId} data-takes-focus>
        {children}
      </div>
      {actions && <div class="sheet-actions">{actions}</div>}
      <Announcer />
    </dialog>
  );
}
