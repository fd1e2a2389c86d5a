// `kata site` runs this in a copy of the folder, to which it has added python/ and begun dist/.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

await build({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/reading.ts", "src/style.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  external: ["node:*", "ws"],
});
const page = readFileSync("src/index.html", "utf8");
const boot = readFileSync("src/boot.html", "utf8");
writeFileSync("dist/index.html", page.replace("<!-- boot.html -->", boot));
mkdirSync("dist/python");
for (const name of ["pyodide.asm.wasm", "pyodide-lock.json"]) {
  copyFileSync(`node_modules/pyodide/${name}`, `dist/python/${name}`);
}
// Under this name, since not every server knows that .mjs is JavaScript.
copyFileSync("node_modules/pyodide/pyodide.asm.mjs", "dist/python/pyodide.asm.js");

process.on("uncaughtException", (error) => {
  console.error(error.message); // Node would quote all of Pyodide, which is one line
  process.exit(1);
});
const python = await loadPyodide();
python.mountNodeFS("/build", "python");
python.runPython(readFileSync("python/libraries/workbook/site/compiling.py", "utf8"));
for (const name of ["python_stdlib.zip", "workbook.zip"]) {
  writeFileSync(`dist/python/${name}`, python.FS.readFile(`/tmp/${name}`));
}
