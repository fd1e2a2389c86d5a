// The learner's files, kept in the browser at each key. docs/design.md has the format.
import { zipSync } from "fflate";
import { type IDBPDatabase, openDB } from "idb";
import type { Files } from "./messages";

const NOT_KEPT =
  "This browser is not keeping your work: its storage is full or refused. " +
  "Press Download work before you leave this page.";
const TOO_NEW =
  "Your stored work is from a newer version of this site, so it is left as it is. " +
  "What you do here now is not kept, unless you press Download work.";

export const bytes = (text: string) => new TextEncoder().encode(text);

export class Work {
  files: Files = new Map();
  onTrouble: (sentence: string) => void = () => {};
  onTakenOver = () => {};
  #name = `game-loop-katas ${new URL(".", location.href).pathname}`;
  #tab = `${Math.random()}`;
  #unkept = new Set<string>();
  #database?: IDBPDatabase;

  constructor(
    private format: number,
    private shipped: Record<string, string>,
  ) {}

  /** The newest tab takes the work over, so that no two write it. */
  async open() {
    const tabs = new BroadcastChannel(this.#name);
    tabs.onmessage = () => this.onTakenOver();
    tabs.postMessage("");
    try {
      const database = await openDB(this.#name, this.format, {
        upgrade(fresh) {
          fresh.createObjectStore("files");
          fresh.createObjectStore("owner");
        },
        blocking: () => database.close(),
      });
      const transaction = database.transaction(["files", "owner"], "readwrite");
      const files = transaction.objectStore("files");
      const [paths, contents] = await Promise.all([
        files.getAllKeys(),
        files.getAll(),
        transaction.objectStore("owner").put(this.#tab, "tab"),
        transaction.done,
      ]);
      this.files = new Map(paths.map((path, index) => [String(path), contents[index]]));
      this.#database = database;
    } catch (error) {
      this.onTrouble((error as Error).name === "VersionError" ? TOO_NEW : NOT_KEPT);
    }
  }

  get isKept() {
    return this.#unkept.size === 0;
  }

  text(path: string): string {
    const data = this.files.get(path);
    return data ? new TextDecoder().decode(data) : (this.shipped[path] ?? "");
  }

  /** What can be read of Python's progress file. */
  progress(): { current?: string; test_first?: boolean } {
    try {
      return JSON.parse(this.text(".kata/progress.json")) ?? {};
    } catch {
      return {};
    }
  }

  put(path: string, data: Uint8Array) {
    this.files.set(path, data);
    this.#changed(path);
  }

  remove(path: string) {
    this.files.delete(path);
    this.#changed(path);
  }

  #changed(path: string) {
    this.#unkept.add(path);
    if (!this.#database) return;
    this.#keep(this.#database).then(
      () => {
        if (this.isKept) this.onTrouble("");
      },
      () => this.onTrouble(NOT_KEPT),
    );
  }

  zipped(): Blob {
    const changed = [...this.files].filter(([path]) => !this.#isAsShipped(path));
    const label = bytes(JSON.stringify({ format: this.format }));
    const zip = zipSync({ "work.json": label, ...Object.fromEntries(changed) });
    return new Blob([zip as BlobPart], { type: "application/zip" });
  }

  /** Such a file is not kept, so that a rebuilt site can bring a better one. */
  #isAsShipped(path: string) {
    return path in this.shipped && this.text(path) === this.shipped[path];
  }

  async #keep(database: IDBPDatabase) {
    const transaction = database.transaction(["files", "owner"], "readwrite");
    const files = transaction.objectStore("files");
    const written = new Map<string, Uint8Array | undefined>();
    const write = async () => {
      const isOwner = (await transaction.objectStore("owner").get("tab")) === this.#tab;
      for (const path of [...this.#unkept]) {
        const data = this.files.get(path);
        written.set(path, data);
        if (!isOwner) {
          if (data) await files.put(data, `.kata/backups/other_tab/${path.replace(".kata/", "")}`);
        } else if (!data || this.#isAsShipped(path)) {
          await files.delete(path);
        } else {
          await files.put(data, path);
        }
      }
    };
    await Promise.all([write(), transaction.done]);
    for (const [path, data] of written) {
      const hasChangedSince = this.files.get(path) !== data;
      if (!hasChangedSince) this.#unkept.delete(path);
    }
  }
}
