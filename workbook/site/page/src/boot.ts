// The first thing that the page runs. Python takes longest, so it starts first.
import type { Setup } from "./loading";

declare const refusal: string; // from boot.html
declare const WORKER: string; // these two from build.mjs
declare const PYTHON_FOLDER: string;

/** A worker is `broken` if it has failed, perhaps while nobody was asking. */
export type Started = Worker & { broken?: boolean };

class Boot {
  folder = PYTHON_FOLDER;
  /** Python's files as they were downloaded, by address. With these, it needs no server. */
  held: Setup["held"] = new Map();
  #script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  firstWorker = this.startWorker();

  startWorker(): Started {
    const worker: Started = new Worker(this.#script, { type: "module" });
    worker.addEventListener("error", () => {
      worker.broken = true;
    });
    worker.addEventListener("message", ({ data }) => {
      if (data.hold) this.held.set(data.hold.address, data.hold.gzipped);
      if (data.notLoaded) worker.broken = true;
    });
    const setup: Setup = { folder: new URL(this.folder, location.href).href, held: this.held };
    worker.postMessage(setup);
    return worker;
  }
}

declare global {
  var boot: Boot;
}

if (!refusal) globalThis.boot = new Boot();
