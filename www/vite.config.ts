import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;
const dist = join(root, "dist");

/** What an exported page goes without, and what stands in for it. */
const LEFT_OUT: [RegExp, string][] = [
  [/\?worker&url$/, 'export default "";'],
  [
    /\/god\/resident\.ts$/,
    'export function start() { throw new Error("An exported page cannot run a model in itself."); }',
  ],
];

/** `whole.js` is the element with every module inside it, which an exported page carries. */
function whole(): Plugin {
  const leaveOut: Plugin = {
    name: "leave-out",
    enforce: "pre",
    load: (id) => LEFT_OUT.find(([pattern]) => pattern.test(id))?.[1],
    transform: (_, id) => LEFT_OUT.find(([pattern]) => pattern.test(id))?.[1],
  };
  return {
    name: "whole",
    apply: "build",
    async closeBundle() {
      await build({
        configFile: false,
        root,
        logLevel: "warn",
        publicDir: false,
        plugins: [leaveOut],
        build: {
          target: "es2022",
          emptyOutDir: false,
          modulePreload: false,
          assetsInlineLimit: () => true,
          chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
          rolldownOptions: {
            input: { whole: "src/hexfolk.ts" },
            output: { entryFileNames: "[name].js", codeSplitting: false },
          },
        },
      });
    },
  };
}

/** Adds the licences. Given `HEXFOLK_SITE`, it makes previews' addresses absolute, as crawlers want. */
function finish(site = process.env.HEXFOLK_SITE?.replace(/\/?$/, "/")): Plugin {
  return {
    name: "finish",
    apply: "build",
    closeBundle() {
      for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) {
        copyFileSync(join(root, "..", name), join(dist, name));
      }
      for (const name of site ? readdirSync(dist).filter((it) => it.endsWith(".html")) : []) {
        const page = readFileSync(join(dist, name), "utf8");
        const absolute = page.replace(
          /(?<="og:image" content=")[^"]+/,
          (it) => `${new URL(it, site)}`,
        );
        writeFileSync(join(dist, name), absolute);
      }
    },
  };
}

export default defineConfig({
  // Relative addresses let the site live under any path and serve embeds on other origins.
  base: "./",
  plugins: [whole(), finish()],
  worker: { format: "es" },
  build: {
    target: "es2022",
    assetsDir: "",
    assetsInlineLimit: 0,
    // Its lists of file names would be wrong once another bundler has renamed the files.
    modulePreload: false,
    license: { fileName: "LICENSES-BUNDLED.md" },
    rolldownOptions: {
      input: { hexfolk: "src/hexfolk.ts", page: "src/page.ts", embed: "src/embed.ts" },
      output: { entryFileNames: "[name].js" },
    },
  },
  // As on GitHub Pages, so that a page on any origin can try an embed against `cargo xtask serve`.
  preview: { cors: true },
});
