export const SHELL_TOOLS = ["exec_command", "shell_command", "shell", "container.exec"];

/** They give a subagent that exists more to do. */
export const FOLLOW_UP_TOOLS = ["followup_task", "send_input", "resume_agent"];

const IDLE_TOOLS = new Set([
  ...["update_plan", "request_user_input", "request_permissions", "create_goal", "get_goal", "update_goal"],
  ...["wait", "sleep", "wait_agent", "list_agents", "close_agent", "interrupt_agent", "send_message"],
  ...["list_mcp_resources", "list_mcp_resource_templates", "tool_search", "tool_suggest", "list_dir", "grep_files"],
]);

/** It neither runs nor changes anything. */
export function isIdleTool(name: string): boolean {
  return IDLE_TOOLS.has(name);
}
