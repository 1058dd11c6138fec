import type { Invocation } from "../../model/invocation.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { dirname, isInside, resolvePath } from "../../util/paths.ts";
import { isListed } from "../../util/tables.ts";
import { javascript, type Language, python } from "../shell/inline-reach.ts";
import { isPython } from "../shell/unwrap.ts";

interface ScriptLanguage extends Language {
  extension: RegExp;
  testLibraries: string;
  /** Ways to write or to connect that need none but the plain modules. */
  acts: RegExp;
  /** The files beside a script that an import may mean. */
  filesFor(name: string): string[];
}

const MAX_FILES = 30;
const LANGUAGES: ScriptLanguage[] = [
  {
    ...javascript(),
    extension: /\.[cm]?[jt]s$/,
    testLibraries: "assert assert/strict test tape chai",
    acts: /\b(?:write(?:File|Sync)|appendFile|createWrite|getBuiltinModule|Deno\.|(?:rm|rmdir|unlink|rename|cp|copyFile|mkdir|truncate|chmod|symlink|link|open|kill|fetch|WebSocket)(?:Sync)?\b)/,
    filesFor: (name) => (name.startsWith(".") ? ["", ".js", ".ts", "/index.js"].map((ending) => name + ending) : []),
  },
  {
    ...python(),
    extension: /\.py$/,
    testLibraries: "unittest argparse ast",
    acts: /\b(?:remove(?:dirs)?|unlink|renames?|rmdir|mkdir|makedirs|chmod|touch|kill|shutil|zipfile|tarfile|save\w*|to_csv|write_\w+|os\.replace)\b|(?:\.open\(|open\(.*,).*(?:["'][rb]?[wax+][bt+]*["']|O_)/,
    filesFor: (name) => [`${name}.py`],
  },
];

/** The project's own script that an invocation runs, if we see nothing in it or its imports that writes, connects or starts a process. */
export function harmlessScriptOf(invocation: Invocation, root: string, files: ProjectFiles): string | undefined {
  const { program, path, args, cwd } = invocation;
  const script = isListed("node tsx", program) || isPython(program) ? (args[0] ?? "") : path;
  const language = LANGUAGES.find(({ extension }) => extension.test(script));
  if (language === undefined) return undefined;
  const reached = new Set([resolvePath(cwd, script)]);
  for (const file of reached) {
    const text = isInside(root, file) && reached.size <= MAX_FILES ? files.read(file) : undefined;
    if (text === undefined || language.escapes.test(text) || language.acts.test(text)) return undefined;
    for (const name of language.imports(text)) {
      const candidates = language.filesFor(name).map((candidate) => resolvePath(dirname(file), candidate));
      const own = candidates.find((candidate) => files.read(candidate) !== undefined);
      if (own !== undefined) reached.add(own);
      else if (!isListed(`${language.plain} ${language.testLibraries}`, name)) return undefined;
    }
  }
  return script;
}
