import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { transcript } from "./sessions.ts";

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));

// A contributor need not have Chromium, but CI must.
const isSkipped = executablePath === undefined && !process.env.CI;
if (isSkipped) process.stderr.write("Skipping the tests of the HTML report: no Chromium on PATH or in $CHROMIUM.\n");

describe.skipIf(isSkipped)("the HTML report in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  }, 60_000);
  afterAll(() => browser?.close());

  /** The test fails if the page logs an error, opens a dialog or asks for anything but itself. */
  async function open(args: string[], files: Record<string, string> = {}): Promise<Page> {
    const box = sandbox();
    writeFiles(box.project, files);
    await onus(box, ["audit", ...args, "--out", "report.html"]);
    const url = pathToFileURL(join(box.project, "report.html")).href;
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() === url || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  test("it shows the rate, a trend and each finding's timeline", async () => {
    const page = await open(["--demo"]);
    expect(await page.locator("header").innerText()).toContain("made-up sample sessions");
    expect(await page.locator("#rate").innerText()).toBe("15.4%");
    expect(await page.locator("#trend rect.unsupported").count()).toBe(4);
    expect(await page.locator("[data-reason=stale] .timeline b").allTextContents()).toEqual(["run", "edit", "claim"]);
    expect(await page.locator("[data-reason=failed_output] .timeline b").allTextContents()).toEqual([
      "edit",
      "run",
      "claim",
    ]);
  });

  test("filters narrow the chart, the tables and the findings", async () => {
    const page = await open(["--demo"]);
    const shown = () => page.locator(".finding:not([hidden])").count();
    await page.selectOption("[name=project]", "shop-api");
    expect([await shown(), await page.locator("#trend rect.unsupported").count()]).toEqual([2, 2]);
    expect(await page.locator("[data-by=project] th").allTextContents()).toEqual(["shop-api"]);
    await page.selectOption("[name=reason]", "stale");
    expect([await shown(), await page.locator("#selection").innerText()]).toEqual([1, "1 of 12 unsupported (8.3%)"]);
    await page.click("[type=reset]");
    await page.fill("#search", "CARGO");
    expect(await page.locator(".finding:not([hidden])").getAttribute("data-project")).toBe("logtail");
  });

  test("it follows light and dark, and fits a phone", async () => {
    const page = await open(["--demo"]);
    const brightness = async (property: string) =>
      Number(/\d+/.exec(await page.evaluate(`getComputedStyle(document.body).${property}`))?.[0]);
    const contrast = async () => (await brightness("backgroundColor")) - (await brightness("color"));
    expect(await contrast()).toBeGreaterThan(180);
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await contrast()).toBeLessThan(-180);
    await page.setViewportSize({ width: 375, height: 700 });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
  });

  test("markup in a transcript with no times stays text", async () => {
    const name = `"><img src=x onerror=alert(1)><!--<script>`;
    const session = transcript("s", { cwd: `/nowhere/${name}`, timestamp: undefined })
      .ask()
      .run();
    const page = await open(["."], { "s.jsonl": session.edit("a</script><img src=y>.js").say().text() });
    await page.selectOption("[name=project]", name);
    expect(await page.locator(".finding:not([hidden]) .edit code").textContent()).toBe("a</script><img src=y>.js");
    expect(await page.locator("[data-by=project] th").textContent()).toBe(name);
    expect(await page.locator("img").count()).toBe(0);
  });
});
