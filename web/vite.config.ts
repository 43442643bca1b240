import { defineConfig } from "vite";

export default defineConfig({
  root: "src",
  // Relative addresses let the page be served from any folder.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, license: { fileName: "licenses.txt" } },
});
