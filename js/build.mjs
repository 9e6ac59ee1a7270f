// Builds strep_widgets/static/: the bundle, the two scripts that start it, the icons and their licences.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const PACKAGE = "../strep_widgets";
const OUT = join(PACKAGE, "static");
const read = (path) => readFileSync(path, "utf8");

function icons() {
  const { icons } = JSON.parse(read(join(PACKAGE, "style.json")));
  const drawing = (name) =>
    read(`node_modules/lucide-static/icons/${name}.svg`)
      .match(/<svg[^>]*>(.*)<\/svg>/s)[1]
      .replace(/\s*\n\s*/g, "");
  return Object.fromEntries(Object.entries(icons).map(([ours, name]) => [ours, drawing(name)]));
}

function licences(inputs) {
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(["node_modules/lucide-static", ...folders.filter(Boolean)])]
    .map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      const { name, license } = JSON.parse(read(join(folder, "package.json")));
      return `== ${name} (${license})\n\n${file ? read(join(folder, file)) : ""}`;
    })
    .join("\n");
}

mkdirSync(OUT, { recursive: true });
writeFileSync(join(OUT, "icons.json"), JSON.stringify(icons()));
if (!process.argv.includes("--icons")) {
  const { metafile } = await build({
    entryPoints: { bundle: "src/main.ts", loader: "src/loader.ts", boot: "src/boot.ts" },
    outdir: OUT,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    metafile: true,
    loader: { ".css": "text" },
  });
  writeFileSync(join(OUT, "licences.txt"), licences(Object.keys(metafile.inputs)));
}
