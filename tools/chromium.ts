import { spawnSync } from "node:child_process";
import { chromium } from "playwright-core";
import { needs } from "./testing";

const executablePath =
  process.env.CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim();

export const hasChromium = () => needs("chromium on the path, or CHROMIUM", executablePath !== "");

export const launchChromium = () => chromium.launch({ executablePath });
