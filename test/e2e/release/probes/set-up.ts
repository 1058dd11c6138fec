import { readFileSync } from "node:fs";
import type { Probe } from "../rig.ts";
import { leavesOf, shapeOf } from "../shape.ts";

export const AGENTS = "claude-code,codex,copilot-cli,cursor,gemini-cli";
const INSTALL = "exit scope dryRun agent action path";

export const SETTINGS = {
  preset: "balanced",
  claims: { migrated: { action: "warn", phrases: ["migration applied"], commands: ["migrate"], ignore: ["docs/**"] } },
  checks: [{ run: "true", when: ["docs/**"] }],
  writes: { rules: [{ to: "notes.md", requiresReadOf: ["CHANGELOG.md"] }] },
  stats: { requiredFor: ["auditor"] },
};

export const install: Probe = async (rig) => {
  rig.write({ "home/.claude/settings.json": "{}\n" });
  const lines: string[] = [];
  for (const scope of ["user", "project"]) {
    const installed = await rig.json(`install --agent ${AGENTS} --scope ${scope} --json`);
    lines.push(...shapeOf(`install ${scope}`, installed, INSTALL));
    for (const { path } of installed.stdout.agents) {
      const leaves = leavesOf(path, JSON.parse(readFileSync(path, "utf8")));
      lines.push(
        ...leaves.filter((leaf) => leaf.includes(".command = ")).map((leaf) => leaf.replace(/\.\d+(?=\.)/g, "[]")),
      );
    }
    lines.push(...shapeOf(`uninstall ${scope}`, await rig.json(`uninstall --scope ${scope} --json`), INSTALL));
  }
  return [...lines, ...shapeOf("dry run", await rig.json("install --agent codex --dry-run --json"), INSTALL)];
};

export const doctor: Probe = async (rig) => {
  // Which agents are present depends on the machine's PATH.
  const env = { PATH: rig.home };
  const bare = await rig.json("doctor --json", { env });
  await rig.onus("install --agent claude-code");
  const wired = await rig.json("doctor --json", { env });
  const settings = JSON.parse(rig.read("home/.claude/settings.json"));
  rig.write({ "home/.claude/settings.json": JSON.stringify({ ...settings, disableAllHooks: true }) });
  const disabled = await rig.json("doctor --json", { env });
  const valued = "exit ok root agent scope path installed trusted runnable level";
  return Object.entries({ bare, wired, disabled }).flatMap(([label, report]) => shapeOf(label, report, valued));
};

export const settings: Probe = async (rig) => {
  rig.write({ "project/package.json": '{ "scripts": { "test": "node --test" } }' });
  const defaults = await rig.json("config show --json");
  const init = await rig.json("init --yes --json");
  const runners = [{ use: "codex", model: "small" }, { command: ["true"] }];
  rig.write({
    "project/.onus.json": JSON.stringify(SETTINGS),
    "home/.config/onus/config.json": JSON.stringify({ excuses: { runners } }),
  });
  const { notices, ...shown } = (await rig.json("config show --json")).stdout;
  return [
    ...leavesOf("config show, defaults: $", defaults),
    ...leavesOf("config show: $.stdout", shown),
    ...shapeOf("config show, notices:", notices),
    ...shapeOf("init", init, "exit root written run"),
    ...shapeOf("explain nothing", await rig.json("explain --json"), "exit"),
  ];
};
