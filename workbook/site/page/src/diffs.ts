// <kata-diff> shows two versions of a file: side by side where there is room, and else as one.
// workbook/markup/diffs.py writes these elements.
import { python } from "@codemirror/lang-python";
import { syntaxHighlighting } from "@codemirror/language";
import { MergeView, unifiedMergeView } from "@codemirror/merge";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const LEAST_WIDTH_FOR_TWO_SIDES = 800;
const OPTIONS = { gutter: false, collapseUnchanged: { margin: 3, minSize: 6 } };

interface Versions {
  name: string;
  before: string;
  after: string;
  firstLine: number;
}

class Diff extends HTMLElement {
  #view?: MergeView | EditorView;
  // A review may hold thousands of diffs, so each is drawn only once its run has been opened.
  #sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#draw()));
  #contents = new MutationObserver(() => this.#makeFoldsIntoButtons());

  connectedCallback() {
    this.#sizes.observe(this);
    this.#contents.observe(this, { childList: true, subtree: true });
    this.closest("details")?.addEventListener("toggle", () => this.#draw());
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    this.#contents.disconnect();
    this.#view?.destroy();
  }

  #draw() {
    if (this.closest("details:not([open])") || this.clientWidth === 0) return;
    const layout = this.clientWidth >= LEAST_WIDTH_FOR_TWO_SIDES ? "two-sides" : "unified";
    if (layout === this.dataset.layout) return;
    this.dataset.layout = layout;
    this.#view?.destroy();
    const versions: Versions = JSON.parse(this.dataset.versions ?? "");
    this.#view = layout === "unified" ? unified(this, versions) : twoSides(this, versions);
  }

  /** CodeMirror opens a fold of unchanged lines only for a click. */
  #makeFoldsIntoButtons() {
    for (const fold of this.querySelectorAll<HTMLElement>(".cm-collapsedLines")) {
      fold.role = "button";
      fold.tabIndex = 0;
      fold.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        fold.closest<HTMLElement>(".cm-content")?.focus({ preventScroll: true });
        fold.click();
      };
    }
  }
}

function twoSides(parent: Element, versions: Versions) {
  return new MergeView({
    ...OPTIONS,
    parent,
    a: { doc: versions.before, extensions: toRead(versions, "with the lines that are removed") },
    b: { doc: versions.after, extensions: toRead(versions, "with the lines that are added") },
  });
}

function unified(parent: Element, versions: Versions) {
  const changes = unifiedMergeView({ ...OPTIONS, original: versions.before, mergeControls: false });
  const extensions = [toRead(versions, "with the lines that are removed and added"), changes];
  return new EditorView({ parent, doc: versions.after, extensions });
}

function toRead({ name, firstLine }: Versions, description: string): Extension {
  return [
    lineNumbers({ formatNumber: (number) => `${number + firstLine - 1}` }),
    python(),
    syntaxHighlighting(classHighlighter),
    EditorView.lineWrapping,
    EditorView.editable.of(false),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ "aria-label": `${name}, ${description}`, tabindex: "-1" }),
  ];
}

customElements.define("kata-diff", Diff);
