// Makes the README's picture of the audit's page, from the demo data.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchBrowser } from "../test/support/browsers.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const home = mkdtempSync(join(tmpdir(), "onus-picture-"));
const report = join(home, "report.html");
execFileSync(process.execPath, [join(ROOT, "dist/onus.cjs"), "audit", "--demo", "--out", report], {
  env: { HOME: home },
});
const browser = await launchBrowser("Chromium", home);
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1180, height: 900 });
  await page.goto(pathToFileURL(report).href);
  const height = await page.$eval("#overview", (overview) => overview.getBoundingClientRect().bottom + 16);
  await page.screenshot({ path: `${ROOT}docs/audit.png`, clip: { x: 0, y: 0, width: 1180, height } });
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
