// What a key means on any keyboard layout.

/** A key that gives no Latin letter goes by its place on the keyboard, as in the sample. */
export function nameOfKey(event: KeyboardEvent): string {
  if (/^[ a-z]$/i.test(event.key)) return event.key.toLowerCase();
  return event.code.replace(/^(Key|Digit)/, "").toLowerCase();
}

export function isSave(event: KeyboardEvent): boolean {
  const isAltGr = event.ctrlKey && event.altKey; // on Windows, that types a letter such as ś
  return (event.ctrlKey || event.metaKey) && !isAltGr && nameOfKey(event) === "s";
}
