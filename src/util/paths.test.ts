import { expect, test } from "vitest";
import { spelledUnder } from "./paths.ts";

const LINKS = { "/link": "/srv/app", "/srv/app/shared": "/srv/lib" };
const real = (path) => path.replace(/^(?:\/link|\/srv\/app\/shared)/, (link) => LINKS[link]);

test.each([
  ["c:/Users/dev/App", "/c/Users/dev/App/a.ts", "c:/Users/dev/App/a.ts"],
  ["c:/Users/dev/App", "/cygdrive/C/users/dev/app/A.ts", "c:/Users/dev/App/A.ts"],
  ["c:/Users/dev/App", "/d/Users/dev/App/a.ts", "/d/Users/dev/App/a.ts"],
  ["/Users/dev/App", "/users/dev/app/a.ts", "/Users/dev/App/a.ts"],
  ["/Users/dev/App", "/Users/dev/app-two/a.ts", "/Users/dev/app-two/a.ts"],
  ["/home/dev/App", "/home/dev/app/a.ts", "/home/dev/app/a.ts"],
  ["/c/app", "/c/app/a.ts", "/c/app/a.ts"],
  ["/srv/app", "/link/a.ts", "/srv/app/a.ts"],
  ["/link", "/srv/app", "/link"],
  ["/srv/app", "/srv/app/shared/a.ts", "/srv/app/shared/a.ts"],
  ["/srv/app", "a.ts", "a.ts"],
])("under %s, %s is %s", (root, path, spelled) => {
  expect(spelledUnder(root, path, real)).toBe(spelled);
});
