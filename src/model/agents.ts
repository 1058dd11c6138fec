const READ_ONLY_AGENTS = ["explore", "plan", "explorer", "codebase_investigator"];

/** Subagent types that only read: they describe a project, and make no claims about work of their own. */
export function isReadOnlyAgent(agentType: string | undefined): boolean {
  return READ_ONLY_AGENTS.includes(agentType?.toLowerCase() ?? "");
}
