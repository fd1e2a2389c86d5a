// Runs Python, off the page's thread so that the page can always end it.
import { unzipSync } from "fflate";
import { type Lockfile, loadPyodide, type PyodideAPI } from "pyodide";
import { load, type Setup } from "./loading";
import type { News, Request } from "./messages";

declare const LOCK: Lockfile; // from build.mjs

/** With the paths that have left the work since this worker last heard. */
export type Order = Request & { gone: string[] };

const ROOT = "/python/course";
const MOST_BYTES = 500e6;
const BLOATED_BYTES = 300e6;

const tell = (news: News) => postMessage(news);
/** An upload's path is whole already. */
const pathOf = (name: string) => (name.startsWith("/") ? name : `${ROOT}/${name}`);
const keys: string[] = [];

// Nothing else caps memory. Refused, Python raises a MemoryError, and the tab lives on.
let heapBytes = 0;
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  const wanted = this.buffer.byteLength + pages * 65536;
  if (wanted > MOST_BYTES) throw new RangeError("Out of memory");
  heapBytes = wanted;
  return grow.call(this, pages);
};

function write(disk: PyodideAPI["FS"], files: [path: string, data: Uint8Array][]) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) disk.mkdirTree(folder);
  for (const [path, data] of files) disk.writeFile(path, data, { canOwn: true });
}

async function startPyodide(setup: Setup) {
  const script = load("pyodide.asm.mjs", setup);
  // Pyodide has no other way to be given its files. It fetches just these two.
  self.fetch = async (url) => {
    const data = await load(`${url}`.replace(setup.folder, ""), setup);
    return new Response(data, { headers: { "Content-Type": "application/wasm" } });
  };
  return loadPyodide({
    indexURL: setup.folder,
    lockFileContents: LOCK,
    createPyodideModule: async (settings) => {
      const blob = new Blob([await script], { type: "text/javascript" });
      const module = await import(URL.createObjectURL(blob));
      return module.default(settings);
    },
    stdout: () => {},
  });
}

async function start(setup: Setup) {
  const [python, workbook] = await Promise.all([
    startPyodide(setup),
    load("workbook.zip", setup).then((buffer) => unzipSync(new Uint8Array(buffer))),
  ]);
  write(
    python.FS,
    Object.entries(workbook).map(([name, data]) => [`/python/${name}`, data]),
  );
  // This replaces the working folder, where a learner's file could stand in for a module of ours.
  python.runPython("import gc, sys; gc.disable(); sys.path[0] = '/python/libraries'");
  const { BrowserSession } = python.pyimport("workbook.browser.session");
  const hear = (news: string) => tell(JSON.parse(news));
  return {
    disk: python.FS,
    answer: BrowserSession(ROOT, hear, () => keys.splice(0)).answer.copy(),
    clearUp: python.pyimport("gc").collect.copy(),
  };
}

const setup = Promise.withResolvers<Setup>();
const started = setup.promise.then(start);
started.catch(() => {}); // the first request tells of it

async function serve({ task, files, gone, stuck, isInARoom }: Order) {
  const { disk, answer, clearUp } = await started;
  for (const name of gone) {
    if (disk.analyzePath(pathOf(name)).exists) disk.unlink(pathOf(name));
  }
  write(
    disk,
    [...files].map(([name, data]) => [pathOf(name), data]),
  );
  keys.length = 0;
  const request = JSON.stringify({ ...task, stuck, isInARoom });
  // With callPromising, the game's sleep gives way to this thread, so that keys can arrive.
  const plays = "call" in task && task.call.name === "play";
  const reply = plays ? await answer.callPromising(request) : answer(request);
  const { changed, ...rest } = JSON.parse(reply);
  const read = changed.map((name: string) => [name, disk.readFile(pathOf(name))]);
  tell({ answer: { ...rest, files: new Map(read), bloated: heapBytes > BLOATED_BYTES } });
  clearUp(); // now that nobody is waiting
}

self.onmessage = ({ data }: MessageEvent<Setup | Order | string>) => {
  if (typeof data === "string") keys.push(data);
  else if ("held" in data) setup.resolve(data);
  else serve(data).catch((error) => tell({ crash: String(error) }));
};
