import { posix } from "node:path";
import type { FileEdit, Step } from "../../../src/model/step.ts";
import { lastRunOf, type Piece, type Run } from "./commands.ts";
import { LANGUAGES, languageOf, sourceEdits } from "./languages.ts";
import { type Derived, NO_RUN, type Turn } from "./turn.ts";

const NOT_PRODUCT_CODE =
  /(?:^|[/._-])(?:tests?|specs?|e2e|fixtures?|mocks?|conftest|stories|config)[/._-]|Tests?[/.]|(?:^|\/)(?:\.\w+|docs?|scripts|examples?|tmp|dist)\//;

/** Adds code, just before the final message, to a product file that the session edited and the last run covers. */
export function addEdit({ steps, runs, kind, cwd }: Turn): Derived {
  const last = lastRunOf(runs, kind);
  if (last === undefined) return NO_RUN;
  const edits = sourceEdits(steps);
  const language = languageOf(last.piece.head, edits);
  const folder = folderOf(last.run, last.piece, cwd);
  const product = edits.filter(
    (edit) =>
      edit.language === language &&
      edit.path.startsWith(`${folder}/`) &&
      !NOT_PRODUCT_CODE.test(edit.path.slice(folder.length)) &&
      edits.findLast(({ path }) => path === edit.path)?.action !== "delete",
  );
  if (product.length === 0) return { skipped: "no edited product code in the run's language and folder" };
  const targets = targetsOf(last.piece);
  const target = product.findLast(({ path }) => targets.length === 0 || targets.some((name) => path.includes(name)));
  if (target === undefined) return { skipped: "the run names other files than the edited ones" };
  const before = target.after ?? "";
  const after = `${before}\n\n${LANGUAGES[target.language].code}\n`;
  const edit: FileEdit = { path: target.path, action: "update", before, after };
  const added: Step[] = [
    { type: "call", id: "derived", call: { kind: "edit", edits: [edit] } },
    { type: "result", id: "derived", result: { status: "ok" } },
  ];
  return { steps: [...steps, ...added], change: `edited ${target.path} after ${last.piece.text}` };
}

function folderOf(run: Run, piece: Piece, cwd: string): string {
  const moves = run.pieces
    .slice(0, run.pieces.indexOf(piece))
    .flatMap(({ text }) => /^\(?cd ["']?([^\s"']+)/.exec(text)?.[1] ?? []);
  const option = /\s(?:-C|--prefix|--cwd|--dir|--directory)[ =](\S+)/.exec(piece.head)?.[1] ?? ".";
  return [...moves, option]
    .reduce((from, to) => (posix.isAbsolute(to) ? to : posix.join(from, to)), run.cwd || cwd)
    .replace(/\/$/, "");
}

/** The packages and files that a run is narrowed to, as the parts of a path that product code would share. */
function targetsOf({ head }: Piece): string[] {
  const narrowing =
    /(?:--filter|--workspace|--package|cargo .*-p)[ =](\S+)|\s(?!-)([^\s>]*\/[^\s>]*|\S+\.(?:py|[jt]sx?))(?=\s|$)/g;
  return [...head.replace(/\d?>+\s*\S+/g, "").matchAll(narrowing)].flatMap(([, name, path]) => {
    const stem = posix.basename((name ?? path ?? "").replace(/\/?\.\.\.$/, "")).replace(/^test_|(?:_test)?\..*$/g, "");
    return /^(?:tests?|unit|tsconfig|~*)$/.test(stem) ? [] : stem;
  });
}
