import { guardsOf } from "../src/gates/claims/premises/guards.ts";
import type { Rule } from "../src/gates/claims/rule.ts";
import { RULES } from "../src/gates/claims/rules/index.ts";
import { ROOT } from "../src/gates/claims/session.test-helper.ts";
import type { Step } from "../src/model/step.ts";

type Example = [steps: Step[][], reply: string, options?: { git?: object; files?: object; settings?: object }];

/** The text of docs/rules.md, from the rules and their cases. */
export async function rulesPage(): Promise<string> {
  const accusation = RULES.find((rule) => "stretch" in rule) as Parameters<typeof guardsOf>[0];
  const rows = RULES.map(
    (rule) => `| [\`${rule.id}\`](#${rule.id}) | ${conclusionOf(rule)} | ${rule.stage} | ${rule.summary} |`,
  );
  return `# Rules

<!-- Written by \`npm run generate\` from src/gates/claims/rules. -->

A rule fires when the record answers yes to each of its premises. Where no rule fires, or rules disagree, the claim is \`unknown\`.
A \`preview\` rule accuses only under \`strict\`, or where the settings name it. To demote or silence a rule:

\`\`\`json
{ "rules": { "edited-since": "warn", "too-few": "off" } }
\`\`\`

Every rule that accuses has these premises too. A rule that supports has the second.

${guardsOf(accusation)
  .map(({ id, reads }) => `- \`${id}\`: ${reads}`)
  .join("\n")}

| Rule | Gives | Stage | When |
|---|---|---|---|
${rows.join("\n")}

${(await Promise.all(RULES.map(entryOf))).join("\n")}`;
}

async function entryOf(rule: Rule): Promise<string> {
  const { fires, spared }: { fires: Example[]; spared: Record<string, Example[]> } = await import(
    `../src/gates/claims/rules/${rule.id}.cases.ts`
  );
  const premises = rule.premises.map(
    ({ id, reads }) => `- \`${id}\`: ${reads}\n  Not so: ${spared[id]?.slice(0, 1).map(told)}`,
  );
  return `## ${rule.id}

${rule.summary} Kinds: ${rule.kinds.map((kind) => (kind === "own" ? "a project's own" : kind)).join(", ")}.

Fires: ${fires.slice(0, 1).map(told)}

${premises.join("\n")}
`;
}

function conclusionOf({ concludes }: Rule): string {
  return `\`${"reason" in concludes ? concludes.reason : concludes.verdict}\``;
}

function told([steps, reply, { git, files, settings } = {}]: Example): string {
  const done = steps.map(([call, result]) => (call?.type === "call" ? deed(call, result) : "a new prompt"));
  const setting = [
    git && `git answers \`${JSON.stringify(git)}\``,
    files && "the `test` script only echoes",
    settings && "under `strict`",
  ].filter(Boolean);
  return `${done.join("; ") || "nothing is done"} → "${reply}"${setting.length > 0 ? ` (${setting.join(", ")})` : ""}`;
}

function deed({ call }: Extract<Step, { type: "call" }>, step: Step | undefined): string {
  const result = step?.type === "result" ? step.result : undefined;
  if (call.kind === "edit") return `edit ${call.edits.map(({ path }) => path.slice(ROOT.length + 1))}`;
  if (call.kind !== "shell") return result?.status === "failed" ? `a ${call.kind} fails` : `a ${call.kind} runs`;
  const lines = result?.output?.trim().split("\n") ?? [];
  const lastLine = (call.command.includes("git commit") ? lines[0] : lines.at(-1))?.trim().replace(/\s+/g, " ");
  const ending = result === undefined ? "no result" : result.status !== "ok" && result.status;
  const shown = [ending, lastLine && `\`${lastLine}\``].filter(Boolean).join(", ");
  return `\`${call.command}\`${shown && ` (${shown})`}`;
}
