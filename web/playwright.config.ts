import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 8377;

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "benchmark", testMatch: "benchmark.ts", timeout: 300_000 },
  ],
  // A plain file server, with the page in a folder below its root.
  webServer: { command: `python3 -m http.server --bind 127.0.0.1 ${PORT}`, port: PORT, stderr: "ignore" },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/dist/`,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
      args: ["--disable-background-networking", "--disable-component-update"],
    },
  },
});
