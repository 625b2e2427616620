import { spawnSync } from "node:child_process";
import { chromium } from "playwright-core";

export const PHONE = { width: 390, height: 700 };

const executablePath = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim();

/** CI installs it, so there a missing browser is a failure. */
export const skipsChromium = !executablePath && !process.env.CI;

export function launchChromium() {
  return chromium.launch({ executablePath });
}
