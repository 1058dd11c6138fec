import type { OtherInstall } from "./installer.ts";

/*
 * What a project commits to find Onus on a teammate's machine, once for each shell. A script holds no single quote,
 * since it stands inside them, and no variable that an environment is likely to have, since Gemini expands those.
 */
export const SH_LAUNCHER = ".local/share/onus/onus-gate.sh";
export const NODE_LAUNCHER = ".local/share/onus/onus-gate.cjs";

/** For someone who has no Onus. It is left out when a session is only resumed or compacted. */
export interface Notice {
  reply: string;
  unless?: OtherInstall;
}

const SCRIPT = "node_modules/onus-gate/dist/onus.cjs";
const NOT_A_NEW_SESSION = "source.: *.(resume|compact)";

const SH_SEARCH = [
  `d=. p=${SCRIPT} l=~/${SH_LAUNCHER}`,
  "while [ ! -f $d/$p ] && [ -d $d/.. ] && [ ! $d -ef $d/.. ]; do d=$d/..; done",
  "onus_script=$d/$p",
  '[ -r "$l" ] && . "$l"',
  '[ -f $d/$p ] || onus_script=$(command -p readlink -f "$(command -v onus)" 2>&-)',
];

const sh = (steps: string[]) => `/bin/sh -c '${[...SH_SEARCH, ...steps, "exit 0"].join("; ")}' onus-gate`;

/** As 0.1.0 wrote it. It stays wherever it is enough, because Codex asks for trust again when a command changes. */
export const FIRST_SH_SCRIPT = sh([
  'case $onus_script in *onus-gate/dist/onus.cjs) command -v node >/dev/null && node "$onus_script" "$@";; esac',
]);

export function shScript(notice?: Notice): string {
  return sh([
    // In Git Bash, npm's `onus` is no link, but a file beside the global node_modules.
    `case $onus_script in *onus-gate/dist/onus.cjs) ;; *) onus_script=\${onus_script%onus}$p;; esac`,
    '[ -f "$onus_script" ] && command -v node >/dev/null && node "$onus_script" "$@" && exit 0',
    ...(notice ? [shNotice(notice)] : []),
  ]);
}

function shNotice({ reply, unless }: Notice): string {
  const searches = [`-Eq "${NOT_A_NEW_SESSION}"`];
  if (unless) searches.push(`-Eqs "${unless.pattern}" "\${${unless.variable}:-$HOME/${unless.folder}}/${unless.file}"`);
  return [...searches.map((search) => `command -p grep ${search}`), `echo "${reply.replaceAll('"', '\\"')}"`].join(
    " || ",
  );
}

function powershellNotice({ reply, unless }: Notice): string {
  const conditions = [`"$onus_input$([Console]::In.ReadToEnd())" -notmatch "${NOT_A_NEW_SESSION}"`];
  if (unless) {
    const folder = `$(if ($env:${unless.variable}) { $env:${unless.variable} } else { "~/${unless.folder}" })`;
    conditions.push(`!(Get-Content -LiteralPath (${folder} + "/${unless.file}") | Select-String "${unless.pattern}")`);
  }
  return `if (${conditions.join(" -and ")}) { "${reply.replaceAll('"', '""')}" }`;
}

/** Cursor pipes the payload to the first command, which keeps it. The others leave it on stdin, which Node inherits. */
const KEEP_PAYLOAD = "set onus_input";

function powershellSteps(args: string, notice?: Notice): string {
  const start = `node $onus_script ${args}`;
  return [
    '$ErrorActionPreference = "SilentlyContinue"',
    `$onus_copy = "${SCRIPT}"`,
    "$onus_dir = (Get-Location).ProviderPath",
    '$onus_all = @(while ($onus_dir) { "$onus_dir/$onus_copy"; $onus_dir = [IO.Path]::GetDirectoryName($onus_dir) })',
    `$onus_all += @(Convert-Path ~/${NODE_LAUNCHER})`,
    'foreach ($onus_bin in Get-Command onus -CommandType Application) { $onus_all += "$(Split-Path $onus_bin.Path)/$onus_copy" }',
    "if (!(Get-Command node -CommandType Application)) { $onus_all = @() }",
    `foreach ($onus_script in $onus_all) { if ([IO.File]::Exists($onus_script)) { if ($onus_input) { $onus_input | ${start} } else { ${start} }; exit 0 } }`,
    ...(notice ? [powershellNotice(notice)] : []),
    "exit 0",
  ].join("; ");
}

export function powershellScript(args: string, notice?: Notice): string {
  return `${KEEP_PAYLOAD}; ${powershellSteps(args, notice)}`;
}

/**
 * One line for both kinds of shell. A backslash escapes a quote in sh and not in PowerShell, so to sh the PowerShell
 * steps are a quoted argument of `set`, while PowerShell runs them and exits before it comes to `exec`.
 */
export function anyShellScript(args: string, notice?: Notice): string {
  const hidden = `set onus_skip \\"'"; ${powershellSteps(args, notice)}; "'\\"`;
  return `${KEEP_PAYLOAD}; ${hidden}; exec ${shScript(notice)} ${args}`;
}

export function isProjectScript(command: string): boolean {
  return command.startsWith(`/bin/sh -c '${SH_SEARCH.join("; ")}`) || command.startsWith(`${KEEP_PAYLOAD}; `);
}
