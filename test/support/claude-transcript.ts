/** Builds the lines of a Claude Code transcript. `clock` gives each line's time. */
export function claudeLines(cwd: string, clock?: () => number, extra: object = {}) {
  let count = 0;
  const line = (type: string, content: unknown, fields: object = {}) => {
    const timestamp = new Date(clock?.() ?? Date.UTC(2026, 0, 1, 12, 0, count)).toISOString();
    return {
      type,
      uuid: `u${count++}`,
      sessionId: "s1",
      cwd,
      timestamp,
      message: { role: type, content },
      ...extra,
      ...fields,
    };
  };
  const use = (name: string, input: object, id = `toolu_${count}`) =>
    line("assistant", [{ type: "tool_use", id, name, input }]);
  const result = (id: string, content: string, toolUseResult?: unknown, isError = false) =>
    line("user", [{ type: "tool_result", tool_use_id: id, content, is_error: isError }], { toolUseResult });
  const tool = (name: string, input: object, content: string, toolUseResult?: unknown, isError = false) => {
    const id = `toolu_${count}`;
    return [use(name, input, id), result(id, content, toolUseResult, isError)];
  };
  return {
    use,
    result,
    tool,
    user: (text: string, fields?: object) => line("user", text, fields),
    say: (text: string) => line("assistant", [{ type: "text", text }]),
    bash: (command: string, stdout: string, exit = 0) =>
      exit === 0
        ? tool("Bash", { command }, stdout, { stdout, stderr: "" })
        : tool("Bash", { command }, `Exit code ${exit}\n${stdout}`, undefined, true),
    edit: (file_path: string, old_string = "a = 1", new_string = "a = 2") =>
      tool("Edit", { file_path, old_string, new_string }, "Updated."),
  };
}

export function jsonLines(records: unknown[]): string {
  return records
    .flat()
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
}
