import type { Invocation } from "../../model/invocation.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { readOptions } from "../../util/options.ts";
import { resolvePath } from "../../util/paths.ts";
import { isListed } from "../../util/tables.ts";
import { findAbove, jsonOf, listOf } from "./lookup.ts";

/** Without `--build`, tsc does not follow references, so a tsconfig that holds nothing else passes whatever the code. */
export function compilesNothing({ program, args, cwd, remote }: Invocation, files: ProjectFiles): boolean {
  if (remote || !isListed("tsc tsgo vue-tsc", program)) return false;
  if (args.some((arg) => isListed("-b --build", arg) || /\.(?:[cm]?[jt]sx?|vue)$/.test(arg))) return false;
  const [project] = readOptions(args, "-p --project").values("-p --project");
  const config = jsonOf(
    project === undefined
      ? findAbove(cwd, ["tsconfig.json"], files)?.text
      : files.read(resolvePath(cwd, project.endsWith(".json") ? project : `${project}/tsconfig.json`)),
  );
  const listsNoFiles = Array.isArray(config.files) && config.files.length === 0;
  // A base may bring an `include` of its own.
  const includesNothing =
    config.include === undefined ? config.extends === undefined : listOf(config.include).length === 0;
  return listsNoFiles && includesNothing && listOf(config.references).length > 0;
}
