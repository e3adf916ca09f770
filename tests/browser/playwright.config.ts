import { defineConfig } from "@playwright/test";
import { setting } from "./rig/settings";

export default defineConfig({
  outputDir: "../../target/browser-tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Patience only: no test asserts how long anything takes.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: setting("HEXFOLK_CHROMIUM") },
  },
});
