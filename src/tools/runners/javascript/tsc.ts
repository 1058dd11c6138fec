import { findings } from "../counts.ts";
import { build, typecheck } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const tsc: Tool = {
  name: "tsc",
  ecosystem: "javascript",
  programs: "tsc tsgo vue-tsc tspc",
  valueOptions:
    "-p --project -t --target -m --module --moduleResolution --outDir --outFile --rootDir --lib --types --jsx --declarationDir --tsBuildInfoFile --typeRoots --baseUrl",
  idleOptions: "-v --init --showConfig --listFilesOnly --clean --dry --all",
  checks(call) {
    const projects = [...call.values("-p --project"), ...call.targets()];
    const targets = projects.flatMap((path) => {
      const folder = path.endsWith(".json") ? path.slice(0, Math.max(0, path.lastIndexOf("/"))) : path;
      return folder === "" || folder === "." ? [] : [folder];
    });
    const compiles = build(targets, { silentOnSuccess: true, ...(call.has("--noEmit") && { implied: true }) });
    return call.has("--noCheck") ? [compiles] : [typecheck(targets, { silentOnSuccess: true }), compiles];
  },
  readers: [
    {
      kind: "typecheck",
      rules: [
        progress("error TS", /^(?:[^\s"'`+-][^\s"'`]*(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: /, () => ({
          outcome: "failed",
          alsoFrom: ["tsc", "nest"],
        })),
        total(
          "Found ",
          /^Found [1-9]\d* errors? in (?:\d+ files\.|the same file, starting at: \S+|\S+:\d+)$/,
          "failed",
        ),
        total("Watching for file changes", /\bFound (\d+) errors?\. Watching for file changes\.$/, ([, errors]) =>
          findings(errors),
        ),
      ],
    },
  ],
};
