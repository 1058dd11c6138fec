import type { Invocation } from "../../model/invocation.ts";
import { isListed } from "../../util/tables.ts";
import { inlineCode } from "./inline-scripts.ts";
import { isPython } from "./unwrap.ts";

export interface Language {
  /** Ways to start a process or to run code that no import names. */
  escapes: RegExp;
  imports(code: string): string[];
  /** Modules that only handle data and files. */
  plain: string;
  network: string;
}

export const python = (): Language => ({
  escapes:
    /\b(?:system|popen|spawn\w*|exec[lv]\w*|fork|startfile|__import__)(?: ?\(| as )|(?<![.\w])(?:exec|eval|compile) ?\(/,
  imports: (code) =>
    [...code.matchAll(/(?:^|[;:])[ \t]{0,80}(?:from +(\S+) +import\b|import +([\w., ]+))/gm)].flatMap(
      ([, from, list = ""]) => (from ?? list).split(",").map((name) => name.trim().split(/[. ]/)[0] ?? ""),
    ),
  plain:
    "sys os re json pathlib io glob fnmatch shutil tempfile csv collections itertools functools operator math " +
    "statistics decimal fractions random secrets string textwrap unicodedata codecs datetime time calendar zoneinfo " +
    "hashlib hmac base64 binascii struct uuid difflib pprint copy typing dataclasses enum html xml email tomllib " +
    "configparser plistlib zipfile tarfile gzip zlib platform shlex __future__ yaml numpy pandas PIL",
  network: "urllib http socket ssl sqlite3 requests httpx",
});

export const javascript = (): Language => ({
  escapes:
    /\b(?:eval|Function|Worker|createRequire|Bun|dlopen|binding|execve)\b|\b(?:require|import) ?\((?!["'][^"']*["']\))/,
  imports: (code) =>
    [...code.matchAll(/\b(?:require ?\(|import ?\(?|from )["'](?:node:)?([^"']*)["']/g)].map(([, name = ""]) =>
      name.endsWith(".json") ? "json" : name,
    ),
  plain: "json fs fs/promises path os url util crypto buffer readline zlib stream querystring process",
  network: "http https net dns tls",
});

/** How far a script given on the line can reach. `undefined`: it may start a process or load the project's code. */
export function inlineScriptReach(
  program: string,
  args: readonly string[],
  input: string | undefined,
): Invocation["inlineScript"] {
  const language = isPython(program) ? python() : isListed("node bun tsx", program) ? javascript() : undefined;
  const code = language && inlineCode(program, args, input);
  if (!language || code === undefined || language.escapes.test(code)) return undefined;
  // The shell fills in code that the line does not show, or an option loads some first.
  if (/^\s*(?:\$|`)/.test(code) || args.some((arg) => /^(?:-r$|--(?:require|import|preload|test|check))/.test(arg)))
    return undefined;
  const others = language.imports(code).filter((name) => !isListed(language.plain, name));
  if (!others.every((name) => isListed(language.network, name))) return undefined;
  return others.length > 0 || /\b(?:fetch|WebSocket)\(/.test(code) ? "network" : "self-contained";
}
