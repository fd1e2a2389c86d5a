// Light or dark follows the system, until the reader chooses.
const KEY = "game-loop-katas theme";
const { style } = document.documentElement;

try {
  style.colorScheme = localStorage.getItem(KEY) ?? "";
} catch {} // where storage is refused, the workbook's page says so

export function switchTheme() {
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  localStorage.setItem(KEY, style.colorScheme);
}
