/** Every URL comes from the page's own, so the page works at any address and under any sub-path. */

const CODE = /^[0-9A-HJKMNP-TV-Z]{8}$/;
const CODE_AND_SLASH = /\/([0-9a-z]{4}-[0-9a-z]{4})\/+$/i;

function path(): string {
  return location.pathname.replace(CODE_AND_SLASH, "/$1");
}

/** The path of the server's front page, with its last slash. */
export function basePath(): string {
  return path().slice(0, path().lastIndexOf("/") + 1);
}

/** What stands in the address where a room's code would. It is empty on the front page. */
export function typedCode(): string {
  const ending = path().slice(basePath().length);
  try {
    return ending === "index.html" ? "" : decodeURIComponent(ending);
  } catch {
    return ending;
  }
}

/** A room's code in the form that is shown, `K7QF-2M9X`, or null if the text is not one. */
export function cleanCode(typed: string): string | null {
  const code = typed.normalize("NFKC").toUpperCase().replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/O/g, "0").replace(/[IL]/g, "1");
  return CODE.test(code) ? `${code.slice(0, 4)}-${code.slice(4)}` : null;
}

export function roomLink(room: string): string {
  return location.origin + basePath() + room;
}

export function socketUrl(): string {
  return location.origin.replace(/^http/, "ws") + basePath();
}

/** Whether this page's address leads to the server only from this device. */
export function isLoopback(): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
}
