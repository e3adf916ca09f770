import { defineConfig } from "@playwright/test";
import browser from "../browser/playwright.config";

export default defineConfig({
  ...browser,
  outputDir: "../../target/god-trial",
  timeout: 0,
  workers: 1,
});
