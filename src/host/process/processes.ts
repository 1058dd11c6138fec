import { attempt } from "../../util/errors.ts";

/** Whether a process of this user has the id. A zombie counts. */
export function isRunning(pid = 0): boolean {
  return pid > 0 && attempt(() => process.kill(pid, 0)) === true;
}
