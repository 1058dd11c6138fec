import { afterFirstWord, parseArguments, withArguments } from "../arguments.ts";
import { nearestPackage, scriptOf } from "../packages.ts";
import { only, type TaskRunner, taskOf, UNSEEN } from "../task.ts";

/** `node --run`, which skips `pre` and `post` scripts. */
export const node: TaskRunner = (args, cwd, files) => {
  const parsed = parseArguments(args, "--run", afterFirstWord);
  const [name] = parsed.values("--run");
  if (name === undefined) return undefined;
  const owner = nearestPackage(cwd, files);
  const script = owner && scriptOf(owner, name);
  const plan = owner && script ? only(withArguments(script, parsed.rest), owner.folder) : UNSEEN;
  return taskOf([name], cwd, plan, parsed.rest);
};
