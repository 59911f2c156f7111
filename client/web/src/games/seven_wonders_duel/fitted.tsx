/** Shows the first version of a caption that fits its box whole, or none. Fonts differ too much to tell in CSS. */

import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export function Fitted({ class: extra, versions }: { class: string; versions: ComponentChild[] }) {
  const ref = useRef<HTMLSpanElement>(null);
  const [shown, show] = useState(0);
  useLayoutEffect(() => {
    const box = ref.current as HTMLElement;
    const drawn = [...box.children];
    const fits = (version: Element) =>
      version.scrollWidth <= box.clientWidth && version.clientHeight <= box.clientHeight;
    const observer = new ResizeObserver(() => show(drawn.findIndex(fits)));
    for (const element of [box, ...drawn]) observer.observe(element);
    return () => observer.disconnect();
  }, [versions.length]);
  return (
    <span class={`sw-fitted ${extra}`} ref={ref}>
      {versions.map((version, index) => <span key={index} data-is-shown={index === shown}>{version}</span>)}
    </span>
  );
}
