// A copy of the page and its Python, for a reload with no server. Browsers allow one only at a
// secure address: HTTPS, or localhost.
const HOME = new URL(".", location.href);
const NAME = `game-loop-katas ${HOME.pathname}`;

let hasACopy = false;

/** Python's files are held already, so this downloads none of them again. */
export async function makeOfflineCopy() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
    const cache = await caches.open(NAME);
    const page = await fetch(HOME, { cache: "force-cache" }).catch(() => cache.match(HOME));
    const isOfThisVersion = (await page?.clone().text())?.includes(boot.folder);
    if (!page || !isOfThisVersion) return;
    for (const [address, gzipped] of boot.held) {
      if (!(await cache.match(address))) await cache.put(address, new Response(gzipped));
    }
    await cache.put(HOME, page);
    for (const { url } of await cache.keys()) {
      if (url !== HOME.href && !boot.held.has(url)) await cache.delete(url);
    }
    hasACopy = true;
  } catch {} // then isAReloadSafe asks the server
}

/** The learner's work has more right to the space. */
export function dropOfflineCopy() {
  hasACopy = false;
  self.caches?.delete(NAME).catch(() => {});
}

export async function isAReloadSafe(): Promise<boolean> {
  if (hasACopy) return true;
  const asking = {
    method: "HEAD",
    cache: "no-store",
    signal: AbortSignal.timeout(10_000),
  } as const;
  const response = await fetch(HOME, asking).catch(() => Response.error());
  return response.ok;
}
