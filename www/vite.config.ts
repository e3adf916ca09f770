import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any path and serve embeds on other origins.
  base: "./",
  build: {
    target: "es2022",
    assetsDir: "",
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: { hexfolk: "src/hexfolk.ts", page: "src/page.ts" },
      output: { entryFileNames: "[name].js" },
    },
  },
  // As on GitHub Pages, so that a page on any origin can try an embed against `cargo xtask serve`.
  preview: { cors: true },
});
