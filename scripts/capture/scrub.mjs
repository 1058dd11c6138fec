// Copies a tool's output from stdin to stdout without this machine's paths and hosts, and without bulk.
import { readFileSync } from "node:fs";
import { homedir, hostname } from "node:os";

const KEPT_AT_EACH_END = 45;
const LONGEST_LINE = 600;
const NOISE = /Download(ing|ed) from|^\s+at .*(node:|node_modules|org\.junit|java\.base)/;

const lines = readFileSync(0, "utf8")
  .replaceAll(process.argv[2], "/home/dev")
  .replaceAll(homedir(), "/home/dev")
  .replaceAll(hostname(), "host")
  .replace(/\/tmp\/[\w.-]+/g, "/opt/tools")
  .replace(/https?:\/\/(?!127\.0\.0\.1)[\w.:@-]+/g, "https://example.com")
  .trimEnd()
  .split("\n")
  .filter((line) => !NOISE.test(line))
  .map((line) => line.slice(-LONGEST_LINE));
if (lines.length > 2 * KEPT_AT_EACH_END) lines.splice(KEPT_AT_EACH_END, lines.length - 2 * KEPT_AT_EACH_END);
process.stdout.write(`${lines.join("\n")}\n`);
