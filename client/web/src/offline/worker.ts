/**
 * The service worker. It always asks the server first, and answers from the copy that `page_copy.ts` has made
 * only if the server is down. So it never serves an old page while there is a newer one to be had.
 */

/** The types of a worker cannot be loaded beside those of a page, so the few that it needs are declared here. */
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
const worker = globalThis as unknown as EventTarget & {
  skipWaiting(): void;
  registration: { scope: string };
};

/** What a proxy or a tunnel answers for a server that it cannot reach. Duelhall's own server sends none of them. */
function isGatewayError({ status }: Response): boolean {
  return status === 502 || status === 504 || (status >= 520 && status <= 530);
}

async function answer(request: Request, copyAt: string): Promise<Response> {
  const response = await fetch(request).catch(() => Response.error());
  const isDown = response.type === "error" || isGatewayError(response);
  return (isDown && await caches.match(copyAt, { ignoreVary: true }).catch(() => null)) || response;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (given) => {
  const [event, { scope }] = [given as FetchEvent, worker.registration];
  const { request } = event;
  // Another server may have a sub-path of this one's.
  const folder = new URL(".", request.url).href;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && folder === scope) event.respondWith(answer(request, scope));
  else if (folder === `${scope}assets/`) event.respondWith(answer(request, request.url));
});
