import type { Dialect } from "../../../model/step.ts";
import { type Flow, LAST_STATUS, type StatusValue, SUCCEED, sequence } from "../flow.ts";
import type { Node } from "../tree.ts";

/*
 * PowerShell keeps two statuses. `$?` is that of the last pipeline, and is the walk's own, as under `pipefail`.
 * `$LASTEXITCODE` is that of the last program, which no cmdlet changes, and is a saved one.
 */
export const LAST_EXIT_CODE = saved("LASTEXITCODE");

const FAIL: Flow = { kind: "status", value: { kind: "number", number: 1 } };
const ANY: Flow = { kind: "status", value: undefined };
const NOTHING: Flow = sequence();
const LEAVE: Flow = { kind: "leave", scope: "exit" };
const PROGRAM_RAN: Flow = { kind: "save", name: "?program", value: { kind: "number", number: 1 } };

export const SUCCESS = steer(SUCCEED);
export const ANY_STATUS = steer(ANY);
export const UNCHANGED = steer(NOTHING);

/** What a pipeline held. */
export interface Pipeline {
  /** As they were called. */
  programs: string[];
  /** `Select-Object -First` ends what feeds it. */
  stopsEarly?: boolean;
  redirectsErrors?: boolean;
  hasCmdlet?: boolean;
  /** A cmdlet's error ends the script. */
  errorsStop?: boolean;
  /** The stage being read is not the first. */
  isPiped?: boolean;
}

export function afterPipeline({ programs, stopsEarly, redirectsErrors, hasCmdlet, errorsStop }: Pipeline): Node {
  const [program] = programs;
  const flows: Flow[] = stopsEarly ? [ANY] : [];
  if (program !== undefined) {
    const set = sequence(
      PROGRAM_RAN,
      save("LASTEXITCODE", programs.length === 1 && !stopsEarly ? LAST_STATUS : undefined),
    );
    // A script or a program that was stopped may leave it as it was, and a name that is not found always does.
    const ran: Flow = stopsEarly || /\.ps1$/i.test(program) ? { kind: "either", branches: [set, NOTHING] } : set;
    flows.push({ kind: "printed", text: `The term '${program}'`, consequent: NOTHING, alternate: ran });
    // Windows PowerShell 5.1 makes `$?` false for any line of redirected stderr, so false blames nobody.
    if (redirectsErrors) flows.push(onFailure(sequence(ANY, FAIL), ANY));
  }
  if (errorsStop && (hasCmdlet || redirectsErrors)) {
    flows.push({ kind: "either", branches: [NOTHING, onFailure(LEAVE, NOTHING)] });
  }
  return steer(sequence(...flows));
}

/** A condition of variables alone leaves `$?` as it was. */
export function keepingStatus(branching: Node & { kind: "if" }): Node {
  const restored = (node: Node) => list(steer({ kind: "status", value: saved("?kept") }), node);
  return list(steer(save("?kept", LAST_STATUS)), {
    ...branching,
    consequent: restored(branching.consequent),
    alternate: restored(branching.alternate),
  });
}

/** The script, and the exit status that its caller makes of it. */
export function wholeScript(body: Node, dialect: Dialect): Node {
  const start = sequence(
    { kind: "options", options: { pipefail: true } },
    save("?program", { kind: "number", number: 0 }),
    // Nothing runs after a syntax error, which `&&` is before version 7.
    {
      kind: "printed",
      text: "ParserError",
      consequent: { kind: "either", branches: [NOTHING, sequence(FAIL, LEAVE)] },
      alternate: NOTHING,
    },
  );
  const exitCode = sequence(save("?kept", LAST_STATUS), {
    kind: "if",
    condition: { kind: "compare", value: saved("?program"), number: 1, equal: true },
    consequent: { kind: "status", value: LAST_EXIT_CODE },
    alternate: { kind: "status", value: saved("?kept") },
  });
  const eitherStatus: Flow = {
    kind: "printed",
    // Version 5.1 says this of stderr that made `$?` false.
    text: "NativeCommandError",
    consequent: ANY,
    alternate: { kind: "either", branches: [exitCode, NOTHING] },
  };
  return list(steer(start), body, steer(dialect === "powershell-exit-code" ? exitCode : eitherStatus));
}

export function list(...items: Node[]): Node {
  return items.length > 0 ? { kind: "list", items } : UNCHANGED;
}

function steer(flow: Flow): Node {
  return { kind: "flow", flow };
}

function onFailure(failed: Flow, succeeded: Flow): Flow {
  return { kind: "if", condition: NOTHING, consequent: succeeded, alternate: failed };
}

function save(name: string, value: StatusValue | undefined): Flow {
  return { kind: "save", name, value };
}

function saved(name: string): StatusValue {
  return { kind: "saved", name };
}
