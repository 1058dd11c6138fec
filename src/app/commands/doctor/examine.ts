import { BORROWERS } from "../../../harnesses/borrowers.ts";
import type { Harness } from "../../../harnesses/harness.ts";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { lastFired } from "../../../host/state/last-fired.ts";
import { isSamePath } from "../../../util/paths.ts";
import { isPresent, targetOf } from "../install/targets.ts";
import { type AgentReport, type DoctorReport, error, type Setup, warning } from "./report.ts";
import { gitProblems, settingsProblems, stateProblems } from "./surroundings.ts";
import { fileWiring, pluginWiring } from "./wiring.ts";

/** Leaves every setting, and Onus's own state, as it was. */
export async function examine(setup: Setup): Promise<DoctorReport> {
  const agents = await Promise.all(HARNESSES.map((harness) => examineAgent(harness, setup)));
  const problems = [...(await settingsProblems(setup)), ...stateProblems(setup.env), ...gitProblems(setup)];
  if (agents.every(({ wirings }) => wirings.length === 0)) {
    problems.unshift(error("Onus is not wired into any agent, so nothing is checked.", "Run: onus install"));
  }
  const all = [...problems, ...agents.flatMap(({ wirings }) => wirings.flatMap((wiring) => wiring.problems))];
  const notCovered = BORROWERS.map(({ id, name }) => ({ agent: id, name, lastFired: firedDate(id, setup) }));
  return { ok: all.every(({ level }) => level !== "error"), root: setup.root, agents, notCovered, problems };
}

async function examineAgent(harness: Harness, setup: Setup): Promise<AgentReport> {
  const { env, root } = setup;
  const user = await targetOf(harness, "user", env, root);
  const project = await targetOf(harness, "project", env, root);
  // In the home folder, both scopes name one file.
  const inFiles = (isSamePath(project.path, user.path) ? [user] : [user, project]).flatMap(
    (target) => fileWiring(target, setup) ?? [],
  );
  const plugin = pluginWiring(user, setup);
  const wirings = plugin ? [...inFiles, plugin] : inFiles;
  const present = isPresent(user.installer, env);
  const problems = [];
  if (present && wirings.length === 0) {
    problems.push(
      warning(
        `${harness.name} is here, but has no hooks from Onus's installer.`,
        `Run: onus install --agent ${harness.id}`,
      ),
    );
  }
  if (plugin && inFiles.some(({ scope }) => scope === "user")) {
    const fault = "Onus is both a plugin and in your settings, so it starts twice at every step.";
    problems.push(warning(fault, `Run: onus uninstall --agent ${harness.id}`));
  }
  const caveats = wirings.length > 0 ? user.installer.caveats?.(setup) : undefined;
  for (const { fault, fix } of caveats ?? []) problems.push(warning(fault, fix));
  return { agent: harness.id, name: harness.name, present, lastFired: firedDate(harness.id, setup), wirings, problems };
}

function firedDate(agent: string, { env }: Setup): string | null {
  const at = lastFired(env, agent);
  return at === undefined ? null : new Date(at).toISOString();
}
