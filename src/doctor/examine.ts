import type { Harness } from "../harnesses/harness.ts";
import { HARNESSES } from "../harnesses/registry.ts";
import { isPresent, targetOf } from "../install/targets.ts";
import { lastFired } from "../store/last-fired.ts";
import { type AgentReport, type DoctorReport, error, type Patient, warning } from "./report.ts";
import { settingsProblems, stateProblems } from "./surroundings.ts";
import { fileWiring, pluginWiring } from "./wiring.ts";

/** Leaves every setting, and Onus's own state, as it was. */
export async function examine(patient: Patient): Promise<DoctorReport> {
  const agents = await Promise.all(HARNESSES.map((harness) => examineAgent(harness, patient)));
  const problems = [...(await settingsProblems(patient)), ...stateProblems(patient.env)];
  if (agents.every(({ wirings }) => wirings.length === 0)) {
    problems.unshift(error("Onus is not wired into any agent, so nothing is checked.", "Run: onus install"));
  }
  const all = [...problems, ...agents.flatMap(({ wirings }) => wirings.flatMap((wiring) => wiring.problems))];
  return { ok: all.every(({ level }) => level !== "error"), root: patient.root, agents, problems };
}

async function examineAgent(harness: Harness, patient: Patient): Promise<AgentReport> {
  const { env, root } = patient;
  const user = await targetOf(harness, "user", env, root);
  const project = await targetOf(harness, "project", env, root);
  // In the home folder, both scopes name one file.
  const inFiles = (project.path === user.path ? [user] : [user, project]).flatMap(
    (target) => fileWiring(target, patient) ?? [],
  );
  const plugin = pluginWiring(user, patient);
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
  const firedAt = lastFired(env, harness.id);
  const fired = firedAt === undefined ? null : new Date(firedAt).toISOString();
  return { agent: harness.id, name: harness.name, present, lastFired: fired, wirings, problems };
}
