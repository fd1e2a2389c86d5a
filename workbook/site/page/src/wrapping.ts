// A long line goes on to the right of its indentation, which in Python says where it belongs.
import { Decoration, EditorView } from "@codemirror/view";

const FURTHER = 2;
const MOST = 18; // so that a phone has room left for the code

const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { text, from } = doc.line(number);
    const indent = Math.min(text.length - text.trimStart().length + FURTHER, MOST);
    const style = `padding-left: calc(${indent}ch + 6px); text-indent: -${indent}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(lines);
});

export const wrapping = [EditorView.lineWrapping, hangingIndents];
