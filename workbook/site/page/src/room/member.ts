// Who this browser is in the room. All its tabs share that. docs/design.md has the format.

/** For all that the page stores about the room. */
export const STORAGE_NAME = `game-loop-katas ${new URL(".", location.href).pathname} room`;

interface Facts {
  format: 1;
  /** It outlives leaving, so that coming back gives the same row. */
  token: string;
  place: "out" | "in" | "removed";
  /** As on the board. It is empty until they have joined. */
  name: string;
  hasHandUp: boolean;
  answeredInvitation: number | null;
}

const STRANGER: Facts = {
  format: 1,
  token: "",
  place: "out",
  name: "",
  hasHandUp: false,
  answeredInvitation: null,
};

export class Member {
  /** Where storage is full or refused, the facts last as long as the tab. */
  #unstored?: Facts;

  constructor(private onChange: () => void) {
    window.addEventListener("storage", ({ key }) => {
      if (key === STORAGE_NAME) onChange();
    });
  }

  get facts(): Facts {
    try {
      const stored = JSON.parse(localStorage.getItem(STORAGE_NAME) ?? "{}");
      return { ...STRANGER, ...stored, ...this.#unstored };
    } catch {
      return this.#unstored ?? STRANGER;
    }
  }

  change(changes: Partial<Facts>) {
    const before = this.facts;
    const after = { ...before, ...changes };
    // Writing the same again could undo what another tab has just written.
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    try {
      localStorage.setItem(STORAGE_NAME, JSON.stringify(after));
      this.#unstored = undefined;
    } catch {
      this.#unstored = after;
    }
    this.onChange();
  }
}
