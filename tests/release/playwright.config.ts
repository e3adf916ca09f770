import { defineConfig } from "@playwright/test";
import usual from "../browser/playwright.config";

export default defineConfig({ ...usual, workers: 1, timeout: 1_800_000 });
