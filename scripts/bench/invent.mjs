const WORDS = (
  "account amount batch buffer cache client column cursor entry export field filter format handler index invoice " +
  "limit order page parser payment queue record refund report request retry route schema session token worker"
).split(" ");

export const NO_CLAIM = `I looked at how the **export** is built. There are two ways to add the column:

1. Extend \`formatRow\` in \`src/report/export.ts\`, which keeps the header in one place.
2. Give each report its own list of columns, which is more work now and easier to change later.

I would take the first — the second only pays off once there are more reports. Which do you prefer?`;

export const CLAIMS = `The export now has the new column.

- \`src/report/export.ts\`: \`formatRow\` takes the currency from the invoice, and falls back to the account's.
- The header is built from the same list, so the two cannot drift apart.

All 31 tests pass and the type check is clean.`;

/**
 * Invents an agent's tool calls. The share of each tool, and the sizes of commands and results, follow public
 * Claude Code sessions: about a third shell commands, a fifth each reads and edits, 13 KB of transcript to a call.
 */
export function inventor(root, files, seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const word = () => pick(WORDS);
  const file = () => pick(files);
  const statement = () => `  const ${word()} = await ${word()}.get("${word()}", { ${word()}: ${pick([1, 20, 300])} });`;
  const source = Array.from({ length: 6000 }, (_, line) => (line % 90 ? statement() : `  // ${word()} → ${word()}`));
  /** Sizes have a long tail: a tenth are over four times the median. */
  const code = (medianLines) => {
    const length = Math.min(2000, Math.ceil(medianLines * (1 / (1 - random()) - 1) ** 0.65));
    const start = Math.floor(random() * (source.length - length));
    return source.slice(start, start + length).join("\n");
  };
  const bash = (command, stdout) => ({
    name: "Bash",
    input: { command, description: `Look at the ${word()}` },
    text: stdout,
    response: { stdout, stderr: "", interrupted: false, isImage: false },
  });
  const test = (command = "npm test 2>&1 | tail -20") =>
    bash(
      command,
      "> vitest run\n\n ✓ src/order.test.ts (31 tests) 48ms\n\n Test Files  1 passed (1)\n      Tests  31 passed (31)",
    );
  const typecheck = () => bash("npx tsc --noEmit", "");
  const looks = [
    () => bash(`ls ${file().replace(/[^/]+$/, "")}`, files.slice(0, 20).join("\n")),
    () => bash(`grep -rn "${word()}.get" src --include="*.ts" | head -${pick([20, 30, 50])}`, code(6)),
    () => bash(`cd ${root} && sed -n '1,${pick([40, 80, 120])}p' ${file()} 2>/dev/null`, code(8)),
    () => bash(`find src -name "*${word()}*" -not -path "*/node_modules/*" | sort | head`, file()),
  ];
  const programs = [
    () => bash(`git diff --stat ${file()} && git log --oneline -5`, `4be1c07 Add the ${word()}`),
    () =>
      bash(
        `git add ${file()} && git commit -m "$(cat <<'EOF'\nMend the ${word()}\n\n${code(4)}\nEOF\n)"`,
        "[main 9f31a2c] Mend",
      ),
    () =>
      bash(`node -e 'console.log(require("./package.json").${word()})'; wc -l ${file()}`, `undefined\n84 ${file()}`),
    () => bash(`gh pr view ${Math.floor(random() * 900)} --json title,body | jq -r .body`, code(5)),
  ];
  const checks = [
    () => test(`npx vitest run ${file().replace(".ts", ".test.ts")} 2>&1 | tail -30`),
    () => pick([test, typecheck])(),
  ];
  const read = () => {
    const [filePath, content] = [`${root}/${file()}`, code(40)];
    return {
      name: "Read",
      input: { file_path: filePath },
      text: content,
      response: { type: "text", file: { filePath, content } },
    };
  };
  const edit = () => {
    const [filePath, oldString, newString] = [`${root}/${file()}`, code(4), code(6)];
    const lines = [
      ...oldString.split("\n").map((line) => `-${line}`),
      ...newString.split("\n").map((line) => `+${line}`),
    ];
    return {
      name: "Edit",
      input: { file_path: filePath, old_string: oldString, new_string: newString },
      text: `The file ${filePath} has been updated successfully.`,
      response: { filePath, oldString, newString, originalFile: code(100), structuredPatch: [{ oldStart: 1, lines }] },
    };
  };
  const grep = () => {
    const content = code(8);
    return { name: "Grep", input: { pattern: word() }, text: content, response: { mode: "content", content } };
  };
  const screenshot = () => {
    const base64 = Buffer.from(source.slice(0, 1500).join()).toString("base64");
    const text = [{ type: "image", source: { type: "base64", media_type: "image/png", data: base64 } }];
    return {
      name: "Read",
      input: { file_path: `${root}/shot.png` },
      text,
      response: { type: "image", file: { base64 } },
    };
  };
  const shell = () => pick([...looks, ...programs, ...checks])();
  const usual = [shell, shell, shell, shell, read, read, edit, edit, grep, grep];
  return {
    look: () => pick(looks)(),
    programs: () => programs.map((program) => program()),
    test,
    loudTest: (bytes) => bash("npm test", `${"  ✓ adds a line to the order\n".repeat(bytes / 30)}${test().text}`),
    typecheck,
    read,
    edit,
    any: () => (random() < 0.002 ? screenshot() : pick(usual)()),
    prose: (words) => Array.from({ length: words }, word).join(" "),
    random,
  };
}
