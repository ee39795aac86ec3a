// Writes `libraries.js`, and beside it the licence of each package that it holds.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const LICENCES = "libraries.licences.txt";

const { metafile } = await build({
  entryPoints: ["libraries.ts"],
  outfile: "libraries.js",
  bundle: true,
  minify: true,
  format: "esm",
  lineLimit: 500,
  metafile: true,
  banner: { js: `// Made from libraries.ts. The licences are in ${LICENCES}.` },
});

const packages = Object.keys(metafile.inputs).flatMap(
  (input) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? [],
);
const licences = [...new Set(packages)].sort().map((name) => {
  const folder = `node_modules/${name}`;
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `# ${name}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync(LICENCES, licences.join("\n"));
