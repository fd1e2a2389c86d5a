// Gives the copy of index.html that offline.ts has made, when the server does not give the page.
const FOLDER = new URL(".", location.href).pathname;

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

async function pageFor(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => Response.error());
  const hasFailed = response.type === "error" || response.status >= 500;
  if (!hasFailed) return response;
  return (await caches.match(FOLDER)) ?? response;
}

self.addEventListener("fetch", (event) => {
  const { request } = event as FetchEvent;
  const path = new URL(request.url).pathname.replace(/index\.html$/, "");
  if (request.mode === "navigate" && path === FOLDER) {
    (event as FetchEvent).respondWith(pageFor(request));
  }
});
