import { expect, test } from "vitest";
import { userSettingsFile } from "../settings/sources.ts";
import { stateFolder } from "./state-folder.ts";

const HOME = "/home/dev";
const USUAL = "/home/dev/.local/state/onus";

test.each([
  [{ ONUS_HOME: "/var/onus", XDG_STATE_HOME: "/state" }, "/var/onus"],
  [{ ONUS_HOME: "~/onus" }, "/home/dev/onus"],
  [{ ONUS_HOME: "$HOME/onus" }, "/home/dev/onus"],
  [{ ONUS_HOME: "~other/onus" }, USUAL],
  [{ ONUS_HOME: "onus", XDG_STATE_HOME: "/state" }, "/state/onus"],
  [{ XDG_STATE_HOME: "state" }, USUAL],
  [{ XDG_STATE_HOME: "~/state" }, "/home/dev/state/onus"],
])("with %j the state is in %s", (variables, folder) => {
  expect(stateFolder({ HOME, ...variables })).toBe(folder);
});

test("a repository cannot supply the user's own settings through a relative XDG_CONFIG_HOME", () => {
  expect(userSettingsFile({ HOME, XDG_CONFIG_HOME: ".config" })).toBe("/home/dev/.config/onus/config.json");
});
