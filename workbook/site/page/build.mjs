// `kata site` runs this in a copy of the folder, to which it has added python/ and begun dist/.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const read = (path) => readFileSync(path, "utf8");
const lock = JSON.parse(read("node_modules/pyodide/pyodide-lock.json"));
const bundledPackages = new Set();

async function bundle(name, options) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`src/${name}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    external: ["node:*", "ws"],
    ...options,
  });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) bundledPackages.add(folder[0]);
  }
  return outputFiles[0].text;
}

/** Gives the folder, which is named for its contents, so that no page mixes two versions. */
async function writePython() {
  const python = await loadPyodide();
  python.mountNodeFS("/build", "python");
  python.runPython(read("python/libraries/workbook/site/compiling.py"));
  const files = {
    "pyodide.asm.wasm": readFileSync("node_modules/pyodide/pyodide.asm.wasm"),
    "pyodide.asm.mjs": readFileSync("node_modules/pyodide/pyodide.asm.mjs"),
    "python_stdlib.zip": python.FS.readFile("/tmp/python_stdlib.zip"),
    "workbook.zip": python.FS.readFile("/tmp/workbook.zip"),
  };
  const hash = createHash("sha256");
  for (const data of Object.values(files)) hash.update(data);
  const folder = `python/${hash.digest("hex").slice(0, 12)}/`;
  mkdirSync(`dist/${folder}`, { recursive: true });
  // A plain file server compresses nothing. Others would unpack a file that ends in .gz.
  for (const [name, data] of Object.entries(files)) {
    writeFileSync(`dist/${folder}${name}.gzipped`, gzipSync(data));
  }
  return folder;
}

/** All but Python is inside index.html: it is of one version, and needs no server's MIME types. */
async function writePage(pythonFolder) {
  const worker = await bundle("worker.ts", {
    format: "esm",
    define: { LOCK: JSON.stringify({ info: lock.info, packages: {} }) },
  });
  const parts = {
    "boot.ts": await bundle("boot.ts", {
      define: { WORKER: JSON.stringify(worker), PYTHON_FOLDER: JSON.stringify(pythonFolder) },
    }),
    "style.css": read("dist/style.css"),
    "course.json": read("dist/course.json").replaceAll("<", "\\u003c"),
    "main.ts": await bundle("main.ts", { format: "esm" }),
  };
  const [head, end] = read("src/boot.html").split("<!-- the rest of index.html -->");
  const page = read("src/index.html").replace("<!-- boot.html -->", head) + end;
  const filled = page.replace(/\/\* ([\w.]+) \*\//g, (_, name) => parts[name]);
  writeFileSync("dist/index.html", filled);
}

process.on("uncaughtException", (error) => {
  console.error(error.message); // Node would quote all of Pyodide, which is one line
  process.exit(1);
});
writeFileSync("dist/style.css", await bundle("style.css"));
writeFileSync("dist/reading.js", await bundle("reading.ts"));
writeFileSync("dist/service-worker.js", await bundle("service-worker.ts"));
await writePage(await writePython());
// For workbook/site/licences.py.
writeFileSync(
  "bundled.json",
  JSON.stringify({ packages: [...bundledPackages].sort(), python: lock.info.python }),
);
