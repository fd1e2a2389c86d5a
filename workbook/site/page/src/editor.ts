// CodeMirror, with an undo history for each file, and the lines that the verdict marks.
import { autocompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { part } from "./elements";
import type { Mark } from "./messages";
import { isWritable } from "./paths";
import { work } from "./state";
import { bytes } from "./work";
import { wrapping } from "./wrapping";

class Editor {
  path = "";
  onEdit = () => {};
  onRefusedEdit = () => {};
  #marks: Mark[] = [];
  #states = new Map<string, EditorState>();
  #view = new EditorView({ parent: part("editor") });

  /** Also to show a file afresh, after Python has changed it. */
  open(path: string) {
    this.#states.set(this.path, this.#view.state);
    this.path = path;
    const known = this.#states.get(path);
    const doc = work.text(path);
    const state = known?.doc.eq(known.toText(doc)) ? known : this.#newState(path, doc);
    if (state === this.#view.state) return;
    this.#view.setState(state);
    this.#view.scrollDOM.scrollTop = 0;
    this.#showMarks();
  }

  /** Brings the cursor into view, on that line if one is given. */
  focus(line?: number) {
    if (line) this.#view.dispatch({ selection: { anchor: this.#line(line).from } });
    this.#view.focus();
    const cursor = this.#view.state.selection.main.head;
    this.#view.dispatch({
      effects: EditorView.scrollIntoView(cursor, { y: line ? "center" : "nearest" }),
    });
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  mark(marks: Mark[]) {
    this.#marks = marks;
    this.#showMarks();
  }

  isMarked(path: string): boolean {
    return this.#marks.some((mark) => mark.path === path);
  }

  #showMarks() {
    const marks = this.#marks.filter((mark) => mark.path === this.path);
    const diagnostics = marks.map((mark): Diagnostic => {
      const { text, to } = this.#line(mark.line);
      return { from: to - text.trimStart().length, to, severity: "error", message: mark.message };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  #line(number: number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  #newState(path: string, doc: string) {
    const keep = EditorView.updateListener.of((update) => {
      if (!update.docChanged) return;
      work.put(path, bytes(update.state.doc.toString()));
      // Their line numbers are out of date. The marks on the screen move with the text.
      this.#marks = this.#marks.filter((mark) => mark.path !== path);
      this.onEdit();
    });
    const refuse = () => this.onRefusedEdit();
    const readOnly = [
      EditorState.readOnly.of(true),
      EditorView.domEventObservers({
        beforeinput: refuse,
        paste: refuse,
        keydown: ifItEdits(refuse),
      }),
    ];
    const extensions = [
      lintGutter(),
      basicSetup,
      autocompletion({ activateOnTyping: false }), // or Enter would take a name, and no new line
      python(),
      indentUnit.of("    "),
      keymap.of([indentWithTab]),
      syntaxHighlighting(classHighlighter),
      wrapping,
      EditorView.contentAttributes.of({
        "aria-label": `${path}. Esc and then Tab leaves it`,
        tabindex: "0",
      }),
      isWritable(path) ? keep : readOnly,
    ];
    return EditorState.create({ doc, extensions });
  }
}

/** CodeMirror handles these keys itself, so they never become input. */
function ifItEdits(act: () => void) {
  return (event: KeyboardEvent) => {
    if (["Enter", "Backspace", "Delete"].includes(event.key)) act();
  };
}

export const editor = new Editor();
