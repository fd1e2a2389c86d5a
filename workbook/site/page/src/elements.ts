// The parts of index.html, and ways to make more.

export const part = <T = HTMLElement>(id: string) => document.getElementById(id) as T;

/** Those that more than one file needs. */
export const page = {
  alarm: part("alarm"),
  download: part("download"),
  testFirst: part<HTMLInputElement>("test-first"),
  workbook: part("workbook"),
};

export function made<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A text, or an error's message, as a paragraph. It is never read as markup. */
export function sentence(content: unknown) {
  const text = content instanceof Error ? content.message : String(content);
  return made("p", { textContent: text });
}

/** A screen reader speaks it, even if it has just spoken the same. */
export function announce(text: string) {
  part("announcer").replaceChildren(sentence(text));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
