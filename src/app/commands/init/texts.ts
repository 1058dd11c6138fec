export interface ProjectCommand {
  label: string;
  run: string;
}

const STATS_RULES =
  "The counts are whole numbers, and `found` must equal `processed` plus `dropped`. Give `dropped_reason` whenever anything was dropped. Never cut a list short without saying so.";

export function verificationText(commands: ProjectCommand[]): string {
  const rows = commands.map(({ label, run }) => `| ${label} | \`${run.replaceAll("|", "\\|")}\` |`);
  return [
    "## Verifying your work",
    "",
    ...(rows.length > 0 ? ["| Check | Command |", "|---|---|", ...rows, ""] : []),
    "Say that a check passes only if you ran it after your last change and saw it pass.",
    "If you tried to verify something and could not, report it in this form:",
    "",
    "`{{UNVERIFIED: <claim> -- cannot verify: <reason>}}` (without the backticks)",
  ].join("\n");
}

export function statsContract(agent: string): string {
  return `## Reporting counts\n\nEnd your final report with this block, filled in:\n\n${statsTemplate(agent)}\n\n${STATS_RULES}`;
}

export function statsRule(): string {
  return `## No silent truncation\n\nAn agent or command that works through a list of items ends its report with this block, filled in:\n\n${statsTemplate("<name>")}\n\n${STATS_RULES}`;
}

function statsTemplate(agent: string): string {
  return [
    "```onus-stats",
    `agent: ${agent}`,
    "found: <items found>",
    "processed: <items handled in full>",
    "dropped: <items left out>",
    "dropped_reason: <why they were left out>",
    "```",
  ].join("\n");
}
