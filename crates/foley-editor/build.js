// Builds app/ into page/, which is committed so that Cargo needs no Node. With --check, it fails if page/ is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const BUNDLED = ["preact", "@preact/signals", "lucide-preact"];
const licences = BUNDLED.map((name) => `${name}:\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`).join("\n");

const { outputFiles } = await build({
  entryPoints: { main: "app/main.tsx", style: "app/style/all.css" },
  outdir: "page",
  bundle: true,
  minify: true,
  lineLimit: 200,
  format: "esm",
  target: "es2023",
  footer: { js: `/* This file is built from app/. It holds these libraries.\n\n${licences}*/` },
  write: false,
});
for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is out of date; run \`npm run build\``);
}
