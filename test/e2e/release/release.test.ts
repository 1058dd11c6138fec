import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { fixture } from "../../support/fixture.ts";
import { ask } from "./surface.ts";

const BUILD = join(import.meta.dirname, "../../..");
const RELEASES = readdirSync(fixture("release")).filter((name) => /^\d/.test(name));

describe.each(RELEASES)("what release %s promised still holds", (release) => {
  const pinned = fixture(`release/${release}`);
  const files = readdirSync(pinned).filter((name) => name.endsWith(".txt"));

  test.concurrent.for(files)("%s", async (file, { expect }) => {
    const promised = readFileSync(join(pinned, file), "utf8").trimEnd().split("\n");
    const found = await ask(BUILD, pinned, file);
    const placeOf = (line: string) => line.split(/: | = | exits /)[0];
    const broken = promised
      .filter((line) => !found.includes(line))
      .map((line) => ({
        promised: line,
        found: found.filter((other) => placeOf(other) === placeOf(line)).slice(0, 5),
      }));
    expect(broken).toEqual([]);
  });
});
