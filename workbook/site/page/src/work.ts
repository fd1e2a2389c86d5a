// The learner's files. Where two versions of one meet, neither is lost.
import { zipSync } from "fflate";
import type { Answer, Files } from "./messages";
import { areSame, type Content, Store } from "./store";

export const HISTORY = ".kata/history.jsonl";
/** A kata's file, or a backup of one. */
const CODE = /^(?:katas|\.kata\/backups)\/(?<stem>.+?)(?:\.\d+)?(?<suffix>\.[^./]+)?$/;
/** Where an earlier release put what was typed in a second tab. */
const OTHER_TAB = /^\.kata\/backups\/other_tab\/(?:katas|backups)\//;

export const bytes = (text: string) => new TextEncoder().encode(text);
const decoded = (data: Content) => new TextDecoder().decode(data);

export class Work {
  files: Files = new Map();
  /** For the ZIP. Only a room asks for it. */
  learnersName = "";
  /** Another tab has changed these, so whatever shows them must read them again. */
  onChangedElsewhere: (paths: string[]) => void = () => {};
  onChanged: (path: string) => void = () => {};
  onClash: (path: string, backup: string, other: "tab" | "command") => void = () => {};
  onTrouble: (sentence: string) => void = () => {};
  opened: Promise<void>;
  #onOpened: () => void;
  #store = new Store({
    toStore: (path) => (this.#isAsShipped(path) ? undefined : this.files.get(path)),
    onChangedElsewhere: (changes) => this.#follow(changes),
    onClash: (path, theirs) => this.#keepToo(path, theirs, "tab"),
    onTrouble: (sentence) => this.onTrouble(sentence),
  });

  constructor(
    private format: number,
    private shipped: Record<string, string>,
  ) {
    ({ promise: this.opened, resolve: this.#onOpened } = Promise.withResolvers<void>());
  }

  async open() {
    this.files = await this.#store.open(this.format);
    this.#bringBackupsIntoView();
    this.#onOpened();
  }

  get isKept() {
    return this.#store.isUpToDate;
  }

  get hasOwnCode() {
    return [...this.files.keys()].some((path) => CODE.test(path) && !this.#isAsShipped(path));
  }

  text(path: string): string {
    const data = this.files.get(path);
    return data ? decoded(data) : (this.shipped[path] ?? "");
  }

  /** What can be read of Python's progress file. */
  progress(): { current?: string; test_first?: boolean } {
    try {
      return JSON.parse(this.text(".kata/progress.json")) ?? {};
    } catch {
      return {};
    }
  }

  put(path: string, data: Content) {
    if (data) this.files.set(path, data);
    else this.files.delete(path);
    this.#store.keep(path);
    this.onChanged(path);
  }

  /** Takes what a command has done. A file that has changed since the command `began` stays. */
  take({ files, removed = [] }: Answer, began: Files) {
    const isUnchanged = (path: string) => areSame(this.files.get(path), began.get(path));
    const clashes: Files = new Map();
    for (const [path, data] of files) {
      if (isUnchanged(path)) this.put(path, data);
      else clashes.set(path, data);
    }
    for (const path of removed.filter(isUnchanged)) this.put(path, undefined);
    for (const [path, data] of clashes) this.#keepToo(path, data, "command");
    this.#bringBackupsIntoView();
  }

  zipped(): Blob {
    const changed = [...this.files].filter(([path]) => !this.#isAsShipped(path));
    const name = this.learnersName || undefined;
    const label = bytes(JSON.stringify({ format: this.format, name }));
    const zip = zipSync({ "work.json": label, ...Object.fromEntries(changed) });
    return new Blob([zip as BlobPart], { type: "application/zip" });
  }

  /** Such a file is not kept, so that a rebuilt site can bring a better one. */
  #isAsShipped(path: string) {
    return path in this.shipped && this.text(path) === this.shipped[path];
  }

  #follow(changes: Map<string, Content>) {
    for (const [path, content] of changes) {
      if (content) this.files.set(path, content);
      else if (path in this.shipped) this.files.set(path, bytes(this.shipped[path] ?? ""));
      else this.files.delete(path);
    }
    if (changes.size > 0) this.onChangedElsewhere([...changes.keys()]);
  }

  /** Keeps another version of a file. Of the progress and the caches, one version is enough. */
  #keepToo(path: string, version: Uint8Array, other: "tab" | "command") {
    if (areSame(version, this.files.get(path))) return;
    if (path === HISTORY) {
      const runs = new Set(`${decoded(version)}\n${this.text(path)}`.split("\n").filter(Boolean));
      this.put(path, bytes(`${[...runs].join("\n")}\n`));
    } else if (CODE.test(path)) {
      this.onClash(path, this.#backUp(path, version), other);
    }
  }

  /** Gives the backup's path, which has the form that workbook/learner/store.py gives it. */
  #backUp(path: string, data: Uint8Array): string {
    const { stem, suffix = "" } = CODE.exec(path)?.groups ?? {};
    for (let number = 1; ; number++) {
      const backup = `.kata/backups/${stem}.${number}${suffix}`;
      if (this.files.has(backup)) continue;
      this.put(backup, data);
      return backup;
    }
  }

  #bringBackupsIntoView() {
    for (const [path, data] of this.files) {
      if (!OTHER_TAB.test(path)) continue;
      this.#backUp(path.replace(OTHER_TAB, "katas/"), data);
      this.put(path, undefined);
    }
  }
}
