/** A link to pass on: as text, to copy, to share, and as a QR code. */

import { useRef, useState } from "preact/hooks";
import { announce } from "./announcer.tsx";
import { useLoaded } from "./hooks.ts";
import { Icon } from "./icon.tsx";

export function LinkBox({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [told, setTold] = useState("");
  async function copy(): Promise<void> {
    field.current?.select();
    // Over plain http there is no `navigator.clipboard`, but the old command still works.
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false) ||
      document.execCommand("copy");
    setTold(isCopied ? "Copied" : "Selected: copy it");
    announce(isCopied ? "Copied." : "The link is selected. Copy it with your browser's menu.");
  }
  return (
    <div class="link-box">
      <textarea
        rows={2}
        ref={field}
        readOnly
        value={link}
        aria-label={label}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="buttons">
        <button type="button" class="button primary" onClick={copy}>
          <Icon name={told === "Copied" ? "check" : "copy"} />
          {told || "Copy link"}
        </button>
        {"share" in navigator && (
          <button
            type="button"
            class="button"
            onClick={() => navigator.share({ url: link }).catch(() => {})}
          >
            <Icon name="share" />
            Share
          </button>
        )}
      </div>
    </div>
  );
}

export function QrCode({ label, link }: { label: string; link: string }) {
  const code = useLoaded(link, async () => (await import("uqr")).encode(link, { border: 4 }));
  if (!code || code instanceof Error) return <div class="qr-code" />;
  const path = code.data.flatMap((row, y) => row.map((isDark, x) => isDark ? `M${x} ${y}h1v1h-1z` : "")).join(
    "",
  );
  return (
    <svg class="qr-code" viewBox={`0 0 ${code.size} ${code.size}`} role="img" aria-label={label}>
      <path d={path} />
    </svg>
  );
}
