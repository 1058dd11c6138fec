import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findBrowser, launchBrowser } from "../../support/browsers.ts";
import { ONUS } from "../../support/onus.ts";
import { writeFiles } from "../../support/sandbox.ts";
import { transcript } from "./sessions.ts";

const HOSTILE = `"><img src=x onerror=alert(1)><!--<script>-and-a-name-too-long-for-any-phone-to-show-on-one-line`;
const ALL = ["4 of 49 claims unsupported", "10 of 24 hand-overs went out unchecked", 14];
const SHOP = ["2 of 23 claims unsupported", "6 of 11 hand-overs went out unchecked", 8];

let home: string;
beforeAll(() => {
  home = mkdtempSync(join(tmpdir(), "onus-page-"));
  const session = transcript("s", { cwd: `/nowhere/${HOSTILE}`, timestamp: undefined })
    .ask()
    .run();
  writeFiles(home, { "s.jsonl": session.edit("a</script><img src=y>.js").push().say().text() });
  for (const [input, name] of [
    ["--demo", "demo"],
    ["s.jsonl", "hostile"],
  ])
    execFileSync(process.execPath, [ONUS, "audit", input, "--out", `${name}.html`], {
      cwd: home,
      env: { HOME: home },
      stdio: "ignore",
    });
  return () => rmSync(home, { recursive: true, force: true });
});

const urlOf = (name: string) => pathToFileURL(join(home, `${name}.html`)).href;
const texts = (page: Page, selector: string) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
const figures = async (page: Page) => [
  ...(await texts(page, "#claims h2, #hand-overs h2")),
  (await page.$$(".finding")).length,
];

for (const name of ["Chromium", "Firefox"] as const) {
  // A contributor need not have both, but CI must.
  const isSkipped = findBrowser(name) === undefined && !process.env.CI;
  if (isSkipped) process.stderr.write(`Skipping the HTML report in ${name}, which is not on PATH.\n`);

  describe.skipIf(isSkipped)(`the HTML report in ${name}`, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launchBrowser(name, home);
    }, 60_000);
    afterAll(() => browser?.close());

    /** The test fails if the page logs an error, opens a dialog or asks for anything but itself. */
    async function open(report: string, width = 1280): Promise<Page> {
      const page = await browser.newPage();
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => faults.push(message.text()));
      page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
      page.on("request", (request) => /(?:demo|hostile)\.html/.test(request.url()) || faults.push(request.url()));
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      await page.setViewport({ width, height: 720 });
      await page.goto(urlOf(report));
      return page;
    }

    test("the first screen has the worst findings, the hand-overs, the direction and the next step", async () => {
      const page = await open("demo");
      expect(await figures(page)).toEqual(ALL);
      expect(await texts(page, ".worst a")).toEqual(["Red called green", "Changed after the run", "Never run"]);
      expect(await texts(page, "#direction b")).toEqual(["getting better", "too few to tell"]);
      expect(await page.$eval(".next", (next) => next.getBoundingClientRect().bottom)).toBeLessThan(720);
      expect(await texts(page, "#findings .timeline b")).toEqual(
        [
          ["run", "claim"],
          ["run", "edit", "claim"],
          ["edit", "no run", "claim"],
          ["run", "claim"],
        ].flat(),
      );
    });

    test("a filter and the figures agree, after Back too", async () => {
      const page = await open("demo");
      await page.select("[name=project]", "shop-api");
      expect(await figures(page)).toEqual(SHOP);
      await page.goto(urlOf("hostile"));
      await page.evaluate("history.back()");
      await expect.poll(() => figures(page), { timeout: 10_000 }).toEqual(SHOP);
      expect(await page.$eval("[name=project]", (select) => select.value)).toBe("shop-api");
    });

    test("a search matches words in any order, an empty list names its filters, and Clear clears all", async () => {
      const page = await open("demo");
      await page.type("[name=search]", " logtail  CARGO ");
      expect(await texts(page, ".finding h3")).toEqual(["End never seen"]);
      await page.select("[name=project]", "shop-api");
      expect(await texts(page, "#findings .empty")).toEqual([
        "None has project “shop-api” and search “logtail  CARGO”.",
      ]);
      await page.click("[type=reset]");
      await expect.poll(() => figures(page)).toEqual(ALL);
      expect(await page.$eval("[name=search]", (input) => input.value)).toBe("");
    });

    test("the keyboard reaches every control and the chart, and copies a command", async () => {
      const page = await open("demo");
      const stops = await page.$$eval("a, select, input, button, .chart li", (all) => all.length);
      await page.evaluate("reached = new Set(); addEventListener('focusin', ({ target }) => reached.add(target))");
      for (let presses = 0; presses < stops; presses++) await page.keyboard.press("Tab");
      expect(await page.evaluate("reached.size")).toBe(stops);
      await page.keyboard.press("Enter");
      await expect.poll(async () => (await texts(page, ".copy")).at(-1)).toMatch(/Copied|Selected/);
      expect(await page.evaluate("String(getSelection())")).toMatch(/^onus check --transcript \/.*json-filter/);
      await page.focus(".chart li");
      expect(await page.$eval(".tip", (tip) => [tip.textContent, getComputedStyle(tip).opacity])).toEqual([
        "From 2026-03-02: 3 of 4 (75%, 95% interval 30% to 95%)",
        "1",
      ]);
    });

    test("on a phone nothing is cut, and markup in a transcript stays text", async () => {
      const overflowing = (page: Page) =>
        page.$$eval("html, .card, th, p, pre", (all) =>
          all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.outerHTML.slice(0, 80)),
        );
      expect(await overflowing(await open("demo", 360))).toEqual([]);
      const page = await open("hostile", 360);
      await page.select("[name=project]", HOSTILE);
      expect(await texts(page, "#selected")).toEqual([`Only project “${HOSTILE}”.`]);
      expect(await texts(page, ".edit code")).toEqual(Array(2).fill("a</script><img src=y>.js"));
      expect([await page.$("img"), await overflowing(page)]).toEqual([null, []]);
    });

    // Firefox's protocol cannot yet switch the scheme.
    test.each(name === "Chromium" ? ["light", "dark"] : [])(
      "all text has a contrast of 4.5 in the %s scheme",
      async (value) => {
        const page = await open("demo");
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        const { least, isDark } = await page.$$eval("main *", (all) => {
          const luminance = (colour: string) =>
            (colour.match(/\d+/g) ?? [])
              .map((channel) => ((Number(channel) / 255 + 0.055) / 1.055) ** 2.4)
              .reduce((sum, linear, index) => sum + linear * [0.2126, 0.7152, 0.0722][index], 0.05);
          const behind = (one: Element): string => {
            const { backgroundColor } = getComputedStyle(one);
            return backgroundColor.startsWith("rgba") ? behind(one.parentElement) : backgroundColor;
          };
          const ratios = all
            .filter((one) => one.textContent.trim() !== "")
            .map((one) => luminance(getComputedStyle(one).color) / luminance(behind(one)));
          return {
            least: Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))),
            isDark: luminance(behind(document.body)) < 0.5,
          };
        });
        expect(least).toBeGreaterThan(4.5);
        expect(isDark).toBe(value === "dark");
      },
    );
  });
}
