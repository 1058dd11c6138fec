import type { Probe, Rig } from "../rig.ts";

/** Every command, argument, flag, choice and default that `--help` lists, without the wording. */
export const help: Probe = (rig) => helpOf(rig, []);

async function helpOf(rig: Rig, words: string[]): Promise<string[]> {
  const name = ["onus", ...words].join(" ");
  const { status, stdout } = await rig.onus([...words, "--help"].join(" "));
  const [usage = "", ...sections] = stdout.replace(/\n {4,}/g, " ").split("\n\n");
  const entries = sections
    .filter((text) => !text.startsWith("Arguments:"))
    .flatMap((text) => text.match(/^ {2}\S.*/gm) ?? []);
  const takesCommand = usage.includes("[command]");
  const commands = takesCommand ? entries.flatMap((entry) => /^ {2}(?!help)([a-z]\S*)/.exec(entry)?.[1] ?? []) : [];
  const operands = usage.match(/<.+?>|\[(?!options|command).+?\]/g) ?? [];
  return [
    `${name} --help exits ${status}`,
    ...operands.map((operand, index) => `${name} argument ${index + 1} ${unnamed(operand)}`),
    ...entries.filter((entry) => entry.startsWith("  -")).flatMap((entry) => flagsOf(name, entry.trim())),
    ...(await Promise.all(commands.map((command) => helpOf(rig, [...words, command])))).flat(),
  ];
}

function flagsOf(command: string, entry: string): string[] {
  const [term = ""] = entry.split("  ");
  const value = unnamed(/ [<[].*/.exec(term)?.[0] ?? "");
  const choices = /\(choices: (.*?)(?:, default|\))/.exec(entry)?.[1]?.split(", ") ?? [];
  const byDefault = /default: (".*?")/.exec(entry)?.[1];
  const flags = term.match(/(?<=^| )-[\w-]+/g) ?? [];
  const notes = [...choices.map((choice) => `takes ${choice}`), ...(byDefault ? [`defaults to ${byDefault}`] : [])];
  return [
    ...flags.map((flag) => `${command} ${flag}${value}`),
    ...notes.map((note) => `${command} ${flags.at(-1)} ${note}`),
  ];
}

const unnamed = (placeholder: string) => placeholder.replace(/[\w-]+/, "value");
