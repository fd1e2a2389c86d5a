// Asks the worker one thing at a time, and replaces it if it hangs or crashes.
import type { Answer, Files, News, Request, Task } from "./messages";
import type { Work } from "./work";

const SILENCE_SECONDS = 10;
const MOST_ATTEMPTS = 4;
const STOPPED = "This looks like an endless loop: it stopped answering.";
const ENDED = "Python ended in the middle of the test, as os._exit() or a crash makes it do.";

type Started = Worker & { broken?: boolean }; // if it failed to load while nobody was asking
type Attempt = { answer: Answer } | { test?: string; cause: string; detail?: string };

export class Python {
  onNews: (news: News) => void = () => {};
  #worker = (window as unknown as { firstWorker: Started }).firstWorker;
  #sent: Files = new Map();
  #queue: Promise<unknown> = Promise.resolve();
  #abandon = () => {};

  constructor(private work: Work) {}

  /** Gives null if the request was no longer `wanted` when its turn came, or was abandoned. */
  ask(task: Task, wanted = () => true, extra: Files = new Map()): Promise<Answer | null> {
    const answer = this.#queue.then(() => (wanted() ? this.#ask(task, extra) : null));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  press(key: string) {
    this.#worker.postMessage(key);
  }

  /** Ends what is running now. */
  abandon() {
    this.#abandon();
  }

  async #ask(task: Task, extra: Files): Promise<Answer | null> {
    const stuck: Request["stuck"] = {};
    for (let attempts = 1; ; attempts++) {
      if (this.#worker.broken) this.#replace();
      const unsent = [...this.work.files].filter(([path, data]) => this.#sent.get(path) !== data);
      this.#sent = new Map(this.work.files);
      const end = await this.#attempt({ task, stuck, files: new Map([...unsent, ...extra]) });
      if ("answer" in end) {
        for (const [path, data] of end.answer.files) {
          this.#sent.set(path, data);
          this.work.put(path, data);
        }
        for (const path of end.answer.removed ?? []) {
          this.#sent.delete(path);
          this.work.remove(path);
        }
        if (end.answer.bloated) this.#replace();
        return end.answer;
      }
      this.#replace();
      if (!end.cause) return null; // it was abandoned
      if (!end.test) throw new Error(`Python could not go on. Reload the page. (${end.detail})`);
      if (attempts === MOST_ATTEMPTS) throw new Error(end.cause);
      stuck[end.test] = end.cause;
    }
  }

  #attempt(request: Request): Promise<Attempt> {
    const { promise, resolve } = Promise.withResolvers<Attempt>();
    let test: string | undefined;
    let silentSeconds = 0; // counted in ticks, of which none pass while the laptop sleeps
    const watch = setInterval(() => {
      if (!test) return;
      silentSeconds++;
      if (silentSeconds > SILENCE_SECONDS) resolve({ test, cause: STOPPED });
    }, 1000);
    this.#abandon = () => resolve({ cause: "" });
    this.#worker.onerror = () => resolve({ test, cause: ENDED, detail: "It did not load." });
    this.#worker.onmessage = ({ data }: MessageEvent<News>) => {
      silentSeconds = 0;
      test = data.test ?? test;
      if (data.answer) resolve({ answer: data.answer });
      else if (data.crash) resolve({ test, cause: ENDED, detail: data.crash });
      this.onNews(data);
    };
    this.#worker.postMessage(request);
    return promise.finally(() => clearInterval(watch));
  }

  #replace() {
    this.#worker.terminate();
    const worker: Started = new Worker("worker.js", { type: "module" });
    worker.onerror = () => {
      worker.broken = true;
    };
    this.#worker = worker;
    this.#sent = new Map();
  }
}
