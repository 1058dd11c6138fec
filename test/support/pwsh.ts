import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const found =
  process.env.PWSH ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "pwsh"))
    .find(existsSync);

export const PWSH = found ?? "pwsh";

/** With CI set, the tests run and fail instead. */
export const LACKS_PWSH = found === undefined && !process.env.CI;
if (LACKS_PWSH) process.stderr.write("Skipping the tests of PowerShell: no pwsh on PATH or in $PWSH.\n");

export const PWSH_ENV = {
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
};
