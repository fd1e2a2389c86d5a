// In the worker: gets Python's files, from the page if it holds them, or else from the server.
import type { News } from "./messages";

const UPDATED = "This site has been updated. Reload the page to get the new version.";
const NOT_LOADED =
  "Python did not load. Check that you are on the network, and then press Save and run.";

/** The first message that a worker gets. */
export interface Setup {
  folder: string;
  held: Map<string, ArrayBuffer>;
}

export interface LoadingNews extends News {
  hold?: { address: string; gzipped: ArrayBuffer };
  /** Why not, as a sentence for the learner. */
  notLoaded?: string;
}

const tell = (news: LoadingNews) => postMessage(news);
const plainFetch = fetch; // worker.ts replaces it
let loadedBytes = 0;

export async function load(name: string, { folder, held }: Setup): Promise<ArrayBuffer> {
  const address = `${folder}${name}.gzipped`;
  const gzipped = held.get(address);
  if (gzipped) return gunzip(new Response(gzipped));
  try {
    return await download(address);
  } catch (error) {
    tell({ notLoaded: error === UPDATED ? UPDATED : NOT_LOADED });
    return new Promise(() => {}); // Pyodide would only log an error. The page ends this worker
  }
}

async function download(address: string): Promise<ArrayBuffer> {
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      loadedBytes += chunk.length;
      tell({ loadedBytes });
      out.enqueue(chunk);
    },
  });
  const counted = new Response((await responseFrom(address)).body?.pipeThrough(counting));
  const [gzipped, data] = await Promise.all([counted.clone().arrayBuffer(), gunzip(counted)]);
  postMessage({ hold: { address, gzipped } }, { transfer: [gzipped] });
  return data;
}

async function responseFrom(address: string): Promise<Response> {
  const response = await plainFetch(address).catch(() => undefined);
  if (response?.ok) return response;
  const copy = await self.caches?.match(address); // see offline.ts
  if (copy) return copy;
  throw response?.status === 404 ? UPDATED : NOT_LOADED;
}

function gunzip({ body }: Response): Promise<ArrayBuffer> {
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
