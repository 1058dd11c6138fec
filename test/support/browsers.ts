import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, launch } from "puppeteer-core";

const BROWSERS = {
  Chromium: {
    browser: "chrome",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    args: ["--no-sandbox", "--disable-quic"],
  },
  Firefox: { browser: "firefox", programs: ["firefox-esr", "firefox"], args: [] },
} as const;

export type BrowserName = keyof typeof BROWSERS;

/** From `$CHROMIUM` or `$FIREFOX`, or else `PATH`. */
export function findBrowser(name: BrowserName): string | undefined {
  return (
    process.env[name.toUpperCase()] ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .flatMap((folder) => BROWSERS[name].programs.map((program) => join(folder, program)))
      .find((path) => existsSync(path))
  );
}

/** Chromium's sandbox does not start under root, as in CI. It opens only pages that we wrote. */
export function launchBrowser(name: BrowserName, home: string): Promise<Browser> {
  const executablePath = findBrowser(name);
  if (executablePath === undefined) throw new Error(`no ${name} on PATH or in $${name.toUpperCase()}`);
  const { browser, args } = BROWSERS[name];
  return launch({ browser, executablePath, args: [...args], env: { HOME: home, PATH: process.env.PATH } });
}
