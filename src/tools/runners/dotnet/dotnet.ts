import { findings, labelled } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { type LineContext, type LinePattern, type LineReport, progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

/** `dotnet test` gives failed, passed, skipped and total in that order in every language. */
const TEST_COUNTS =
  /^[^!！\d"'`+/-]{2,20}[!！] *[-–:：][^\d,]+(\d+)[,，、][^\d,]+(\d+)[,，、][^\d,]+(\d+)[,，、][^\d,]+(\d+)[,，、].*\.dll\b/;

/** MSBuild ends with a count of warnings, a count of errors and the time taken, in every language. */
function readBuild(_: string[], { previous }: LineContext): LineReport | undefined {
  const [, before, after] = /^(?:(\d+) ?\D{2,16}|\D{2,16}?(\d+)\D{0,2})$/.exec(previous()) ?? [];
  const isErrors = /error|fehler|erreur|erro|ошибок|エラー|오류|错误|錯誤/i.test(previous());
  return isErrors && (before ?? after) ? findings(before ?? after) : undefined;
}

/** A console logger's longer report: the label of its total, then those of passed and failed tests, one to a line. */
const LONG_REPORT = [
  ["Total tests", "Passed", "Failed"],
  ["Gesamtzahl Tests", "Bestanden", "Nicht bestanden"],
  ["Pruebas totales", "Correcto", "Incorrecto"],
  ["Nombre total de tests", "Réussi(s)", "Non réussi(s)"],
  ["Totale test", "Superati", "Non superati"],
  ["Total de testes", "Aprovados", "Com falha"],
  ["Всего тестов", "Пройдено", "Не пройдено"],
  ["テストの合計数", "成功", "失敗"],
  ["총 테스트 수", "통과", "실패"],
  ["测试总数", "通过数", "失败数"],
] as const;

function longReportRules([all, passed, failed]: (typeof LONG_REPORT)[number]): LinePattern[] {
  const rule = (label: string, name: "passed" | "failed") =>
    total(`     ${label}`, /^([^\d:]+): (\d+)$/, ([, printed, count], { has }) =>
      printed?.trim() === label && has(all) ? { [name]: Number(count) } : undefined,
    );
  return [rule(passed, "passed"), rule(failed, "failed")];
}

export const dotnet: Tool = {
  name: "dotnet",
  ecosystem: "dotnet",
  programs: "dotnet msbuild",
  valueOptions:
    "-c --configuration -f --framework -r --runtime -o --output -v --verbosity --filter -l --logger -s --settings --results-directory --collect --project --solution --version",
  idleOptions: "--info --list-tests -t --list-sdks",
  checks(call) {
    const targets = [...call.targets(1), ...call.values("--project")].filter((path) => !path.includes(".sln"));
    if (call.program === "msbuild") return [build(), typecheck()];
    if (call.is("test vstest")) {
      // With no test project it only restores, and succeeds.
      const run = { ...tests(targets, call.has("--filter")), needsSummary: true };
      return call.has("--no-build") ? [{ ...run, mayBeOutdated: true }] : [run, ...implied(targets)];
    }
    if (call.is("build publish pack msbuild")) return [build(targets), typecheck(targets)];
    if (call.is("format"))
      return call.has("--verify-no-changes") ? [lint([], { formatOnly: true, silentOnSuccess: true })] : [];
    if (call.is("nuget") && call.is("push", 1)) return [{ kind: "deploy" }];
    return call.is("restore add remove new list clean sln nuget") ? [] : undefined;
  },
  rewrites: (call) =>
    call.is("format") && !call.has("--verify-no-changes") ? { targets: [], cosmetic: true } : undefined,
  readers: [
    {
      kind: "tests",
      accumulates: true,
      rules: [
        total(".dll", TEST_COUNTS, ([text = "", failed, passed, skipped]) => ({
          subject: text.slice(text.lastIndexOf(" - ")),
          passed: Number(passed),
          failed: Number(failed),
          skipped: Number(skipped),
        })),

        ...LONG_REPORT.flatMap(longReportRules),
        total("Test summary: ", /^Test summary: (total: \d+.*skipped: \d+)/, ([, text]) => labelled(text)),
        total("Test Run ", /^Test Run (Successful|Failed|Aborted)\.$/, ([, word]) =>
          word === "Successful" ? "passed" : "failed",
        ),
        total("Test run summary: ", /^Test run summary: (Passed!|Failed!|Zero tests ran)/, ([, word]) =>
          word === "Passed!" ? "passed" : word === "Failed!" ? "failed" : "empty",
        ),
        ...["succeeded", "failed", "skipped"].map((label) =>
          total(`  ${label}: `, /^(succeeded|failed|skipped): (\d+)$/, ([, word = "", count], { has }) =>
            has("Test run summary: ") ? { [word === "succeeded" ? "passed" : word]: Number(count) } : undefined,
          ),
        ),
        total("No test ", /^No test (?:is available in|matches the given testcase filter) /, "empty"),
      ],
    },
    {
      kind: "build",
      rules: [
        total("Build succeeded", /^Build succeeded(?:\.|(?: with (\d+) warning\(s\))? in [\d.,]+s)$/, ([, warnings]) =>
          findings(0, warnings),
        ),
        total("Build FAILED", /^Build FAILED\.$/, "failed"),
        total("Build failed with ", /^Build failed with \d+ error\(s\)/, (_, { has }) =>
          has("Test summary: ") ? undefined : "failed",
        ),
        total(" Warning(s)", /^(\d+) Warning\(s\)$/, ([, count]) =>
          count === "0" ? undefined : { warnings: Number(count) },
        ),
        total(" Error(s)", /^(\d+) Error\(s\)$/, ([, count]) => findings(count)),
        total(" 00:", /^\D{2,30} 00:\d\d:\d\d[.,]\d\d$/, (match, context) =>
          context.has(" Error(s)") ? undefined : readBuild(match, context),
        ),
        progress(": error ", /^\S.*: error (?:CS|FS|BC|MSB|NU|NETSDK)\d{4}: /, (_, { has }) =>
          has(" 00:") || has("Build FAILED") || has(" Error(s)") ? undefined : "failed",
        ),
      ],
    },
  ],
};
