import { realpathSync } from "node:fs";
import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { renderJson, renderSections, type Section, timeOf } from "../decision-text.ts";
import { examine } from "./examine.ts";
import type { AgentReport, Diagnosis, DoctorReport, Wiring } from "./report.ts";

export function register(program: Command): void {
  program
    .command("doctor")
    .description("Test whether Onus is really wired into your agents, and say how to mend it")
    .option("--json", "print JSON")
    .action(async (options: { json?: boolean }) => {
      const { env, execPath, platform } = process;
      const runtime = { node: execPath, script: realpathSync(process.argv[1] ?? ""), platform };
      const report = await examine({ env, root: findRoot(process.cwd(), env), runtime });
      process.stdout.write(options.json ? renderJson(report) : renderSections(sectionsOf(report)));
      process.exitCode = report.ok ? 0 : 1;
    });
}

function sectionsOf({ ok, root, agents, notCovered, problems }: DoctorReport): Section[] {
  const isShown = ({ present, wirings }: AgentReport) => present || wirings.length > 0;
  const absent = agents.filter((agent) => !isShown(agent)).map(({ name }) => name);
  return [
    ...agents.filter(isShown).map(agentSection),
    { title: "Not found on this machine", lines: absent.length > 0 ? [absent.join(", ")] : [] },
    {
      title: "Not covered: these may run another agent's hooks, but nothing is checked in them",
      lines: notCovered.map(({ name, lastFired }) =>
        lastFired === null ? name : `${name}, which last ran them ${timeOf(Date.parse(lastFired))}`,
      ),
    },
    {
      title: `Onus in ${root}`,
      lines: [
        ...problems.flatMap(problemLines),
        ok ? "Wired in and working." : "Something is wrong: see the errors above.",
      ],
    },
  ];
}

function agentSection({ name, wirings, problems, lastFired }: AgentReport): Section {
  const fired = lastFired === null ? "never. Start a new session, then look again" : timeOf(Date.parse(lastFired));
  const firing = wirings.length > 0 || lastFired !== null ? [`last fired: ${fired}`] : [];
  return { title: name, lines: [...wirings.flatMap(wiringLines), ...problems.flatMap(problemLines), ...firing] };
}

function wiringLines({ scope, path, installed, trusted, runnable, problems }: Wiring): string[] {
  const word = (answer: boolean | null) => (answer === null ? "not tried" : answer ? "yes" : "no");
  const facts = `installed: ${word(installed)}, trusted: ${word(trusted)}, runnable: ${word(runnable)}`;
  return [`${scope}: ${path}`, ...[facts, ...problems.flatMap(problemLines)].map((line) => `  ${line}`)];
}

function problemLines({ level, fault, fix }: Diagnosis): string[] {
  return [`${level}: ${fault}`, `  fix: ${fix}`];
}
