import type { Redirect, ShellWord } from "../tree.ts";
import type { Bound, Signature } from "./parameters.ts";
import { unreadable } from "./scanner.ts";
import { asPath, literal, text, textOf } from "./words.ts";

/** The sh command that does the same to files and to output. */
export interface Equivalent {
  words: (string | ShellWord)[];
  redirects?: Redirect[];
  stopsEarly?: boolean;
}

interface Cmdlet extends Signature {
  /** Not `sc`, `curl` or `sort`, which are programs in one version or on one system. */
  aliases?: string;
  equivalent(bound: Bound): Equivalent;
}

const paths = (words: ShellWord[] = []) => words.map(asPath);
const one = (words: ShellWord[] | undefined) => (words?.length === 1 && paths(words)[0]) || unreadable();
const printed = (words: ShellWord[] = []) => ["printf", "%s\\n", ...words];
const into = (target: ShellWord, appends: unknown) => [{ operator: appends ? ">>" : ">", descriptor: 1, target }];
const below = (folder: ShellWord, name: ShellWord) => ({ parts: [...folder.parts, text("/"), ...name.parts] });
const passesOn = { equivalent: () => ({ words: ["cat"] }) };

const writesContent = (appends: boolean): Cmdlet => ({
  positional: "path value",
  valued: "encoding",
  switches: "force nonewline",
  equivalent: ({ path, value }) => ({ words: value ? printed(value) : ["cat"], redirects: into(one(path), appends) }),
});

const transfers = (program: string, aliases: string): Cmdlet => ({
  aliases,
  positional: "path destination",
  switches: "force recurse",
  equivalent: ({ path, destination }) => ({ words: [program, ...paths(path), destination ? one(destination) : "."] }),
});

const changesFolder = (builtin: string, aliases: string): Cmdlet => ({
  aliases,
  positional: "path",
  equivalent: ({ path }) => ({ words: [builtin, ...paths(path)] }),
});

export const CMDLETS: Record<string, Cmdlet> = {
  "Set-Location": changesFolder("cd", "cd chdir sl"),
  "Push-Location": changesFolder("pushd", "pushd"),
  "Pop-Location": changesFolder("popd", "popd"),
  "Set-Content": writesContent(false),
  "Add-Content": { ...writesContent(true), aliases: "ac" },
  "Clear-Content": { positional: "path", equivalent: ({ path }) => ({ words: ["truncate", ...paths(path)] }) },
  "Out-File": {
    positional: "path encoding",
    valued: "width inputobject",
    switches: "append force nonewline",
    equivalent: ({ path, append, inputobject }) => ({
      words: inputobject ? printed(inputobject) : ["cat"],
      redirects: into(one(path), append),
    }),
  },
  "Tee-Object": {
    aliases: "tee",
    positional: "path",
    valued: "encoding",
    switches: "append",
    equivalent: ({ path, append }) => ({ words: ["tee", ...(append ? ["-a"] : []), one(path)] }),
  },
  "New-Item": {
    aliases: "ni",
    positional: "path",
    valued: "name itemtype value",
    switches: "force",
    equivalent({ path, name, itemtype, value }) {
      const target = name ? below(path ? one(path) : literal("."), one(name)) : undefined;
      const type = textOf(itemtype?.[0]).toLowerCase() || "file";
      if ("directory".startsWith(type)) return { words: ["mkdir", ...(target ? [target] : paths(path))] };
      return "file".startsWith(type)
        ? { words: printed(value), redirects: into(target ?? one(path), false) }
        : unreadable();
    },
  },
  mkdir: {
    aliases: "md",
    positional: "path",
    switches: "force",
    equivalent: ({ path }) => ({ words: ["mkdir", ...paths(path)] }),
  },
  "Remove-Item": {
    aliases: "rm del erase rd rmdir ri",
    positional: "path",
    switches: "force recurse",
    equivalent: ({ path = unreadable() }) => ({
      words: ["rm", ...paths(path).filter((word) => !/^env:/i.test(textOf(word)))],
    }),
  },
  "Copy-Item": transfers("cp", "cp copy cpi"),
  "Move-Item": transfers("mv", "mv move mi"),
  "Rename-Item": {
    aliases: "ren rni",
    positional: "path newname",
    switches: "force",
    equivalent: ({ path, newname }) => ({
      words: ["mv", one(path), below(below(one(path), literal("..")), one(newname))],
    }),
  },
  "Get-Content": {
    aliases: "cat gc type",
    positional: "path",
    valued: "encoding tail last totalcount head first",
    switches: "raw",
    equivalent({ path, tail, last = tail, totalcount, head = totalcount, first = head }) {
      const cut = last ? ["tail", "-n", ...last] : first && ["head", "-n", ...first];
      return { words: [...(cut ?? ["cat"]), ...paths(path)] };
    },
  },
  "Select-Object": {
    aliases: "select",
    positional: "property",
    valued: "first last skip expandproperty",
    switches: "unique",
    equivalent({ first, last, ...others }) {
      const cut = first ? ["head", "-n", ...first] : last && ["tail", "-n", ...last];
      return { words: (Object.keys(others).length === 0 && cut) || ["awk", ""], stopsEarly: first !== undefined };
    },
  },
  "Select-String": {
    aliases: "sls",
    positional: "pattern path",
    valued: "context encoding",
    switches: "notmatch simplematch casesensitive allmatches quiet raw",
    equivalent: ({ pattern = [], path, notmatch, quiet }) => ({
      words: [
        "grep",
        ...(notmatch ? ["-v"] : quiet ? ["-c"] : []),
        ...pattern.flatMap((word) => ["-e", word]),
        ...paths(path),
      ],
    }),
  },
  "Measure-Object": { aliases: "measure", switches: "line word character", equivalent: () => ({ words: ["wc"] }) },
  "Out-String": { ...passesOn, valued: "width", switches: "stream" },
  "Out-Host": passesOn,
  "Out-Null": { equivalent: () => ({ words: ["cat"], redirects: into(literal("/dev/null"), false) }) },
  "Write-Host": {
    positional: "object",
    gathers: true,
    valued: "foregroundcolor backgroundcolor",
    equivalent: ({ object = [] }) => ({ words: ["echo", ...object] }),
  },
};
