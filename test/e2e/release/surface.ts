import { exitCodes } from "./probes/exit-codes.ts";
import { help } from "./probes/help.ts";
import { library } from "./probes/library.ts";
import { claimIds, digests, reports, traces } from "./probes/reports.ts";
import { doctor, install, settings } from "./probes/set-up.ts";
import { storedReports, storedTurns } from "./probes/state.ts";
import { type Probe, Rig } from "./rig.ts";

/** By the name of the file that holds a release's answers. */
export const PROBES: Record<string, Probe> = {
  "help.txt": help,
  "exit-codes.txt": exitCodes,
  "reports.txt": reports,
  "claim-ids.txt": claimIds,
  "digests.txt": digests,
  "traces.txt": traces,
  "install.txt": install,
  "doctor.txt": doctor,
  "settings.txt": settings,
  "library.txt": library,
  "stored-reports.txt": storedReports,
  "stored-turns.txt": storedTurns,
};

export function ask(build: string, pinned: string, file: string): Promise<string[]> {
  return new Rig(build, pinned).use(async (rig) => [
    ...new Set((await PROBES[file](rig)).map((line) => rig.portable(line))),
  ]);
}
