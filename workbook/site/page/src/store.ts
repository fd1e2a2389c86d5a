// Keeps files in IndexedDB, and in step with the other tabs. docs/design.md has the format.
import { type IDBPDatabase, openDB } from "idb";
import type { Files } from "./messages";

const NAME = `game-loop-katas ${new URL(".", location.href).pathname}`;
const NOT_KEPT =
  "This browser is not keeping your changes: its storage is full or refused. " +
  "Download your work before you leave this page.";
const TOO_NEW =
  "Your stored work is from a newer version of this site, so it is left as it is. " +
  "What you do here now is not kept, so download it before you leave this page.";

/** A file's bytes, or undefined if there is no such file. */
export type Content = Uint8Array | undefined;

export function areSame(one: Content, other: Content): boolean {
  if (!one || !other) return one === other;
  return one === other || indexedDB.cmp(one, other) === 0;
}

interface Owner {
  /** What should be stored under this path now. */
  toStore(path: string): Content;
  /** Another tab has changed these, and this one has not. */
  onChangedElsewhere(changes: Map<string, Content>): void;
  /** Both have changed this file, and the other tab's version is about to be replaced. */
  onClash(path: string, theirs: Uint8Array): void;
  /** An empty sentence says that the trouble is over. */
  onTrouble(sentence: string): void;
}

export class Store {
  #database?: IDBPDatabase;
  #tabs = new BroadcastChannel(NAME);
  /** What the database holds, as far as this tab has seen. */
  #seen = new Map<string, Content>();
  /** The paths that wait to be written, each with the number of its latest change. */
  #waiting = new Map<string, number>();
  #changes = 0;
  #isWriteDue = false;

  constructor(private owner: Owner) {}

  get isUpToDate() {
    return this.#waiting.size === 0;
  }

  /** This only reads, so it works when storage is full. */
  async open(format: number): Promise<Files> {
    try {
      const database = await openDB(NAME, format, {
        upgrade(fresh) {
          fresh.createObjectStore("files");
          fresh.createObjectStore("owner"); // format 1 has it, and only earlier releases use it
        },
        blocking: () => database.close(),
      });
      this.#tabs.onmessage = ({ data }) => this.#read(database, data);
      this.#tabs.postMessage([]); // at any message, a tab of an earlier release stops
      const { store } = database.transaction("files");
      const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()]);
      const files: Files = new Map(paths.map((path, index) => [String(path), contents[index]]));
      this.#seen = new Map(files);
      this.#database = database;
      return files;
    } catch (error) {
      this.owner.onTrouble((error as Error).name === "VersionError" ? TOO_NEW : NOT_KEPT);
      return new Map();
    }
  }

  /** Changes that are made together are stored together or not at all, as a rename must be. */
  keep(path: string) {
    this.#waiting.set(path, ++this.#changes);
    const database = this.#database;
    if (!database || this.#isWriteDue) return;
    this.#isWriteDue = true;
    queueMicrotask(async () => {
      this.#isWriteDue = false;
      try {
        await this.#write(database);
        if (this.isUpToDate) this.owner.onTrouble("");
      } catch {
        this.owner.onTrouble(NOT_KEPT);
      }
    });
  }

  async #write(database: IDBPDatabase) {
    const { store, done } = database.transaction("files", "readwrite");
    const written = new Map<string, { content: Content; change?: number }>();
    const writeAll = async () => {
      for (const path of this.#waiting.keys()) {
        const stored: Content = await store.get(path);
        if (stored && !areSame(stored, this.#seen.get(path))) {
          this.#seen.set(path, stored);
          this.owner.onClash(path, stored);
        }
        const content = this.owner.toStore(path);
        written.set(path, { content, change: this.#waiting.get(path) });
        await (content ? store.put(content, path) : store.delete(path));
      }
    };
    await Promise.all([writeAll(), done]);
    for (const [path, { content, change }] of written) {
      this.#seen.set(path, content);
      if (this.#waiting.get(path) === change) this.#waiting.delete(path);
    }
    this.#tabs.postMessage([...written.keys()]);
  }

  async #read(database: IDBPDatabase, paths: Iterable<string>) {
    const { store } = database.transaction("files");
    const changes = new Map<string, Content>();
    for (const path of paths) changes.set(path, await store.get(path));
    for (const path of this.#waiting.keys()) changes.delete(path); // writing those finds the clash
    for (const [path, content] of changes) this.#seen.set(path, content);
    this.owner.onChangedElsewhere(changes);
  }
}
