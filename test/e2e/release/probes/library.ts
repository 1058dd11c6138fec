import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import type { Probe } from "../rig.ts";
import { leavesOf, shapeOf } from "../shape.ts";

const USE = `import * as onus from "onus-gate";
const rows = [];
console.log(JSON.stringify({
  exports: Object.keys(onus).filter((name) => typeof onus[name] === "function"),
  readSession: await onus.readSession("stale"),
  findClaims: onus.findClaims("All 31 tests pass."),
  judge: await onus.judge("stale"),
  audit: await onus.audit(["stale"], { onClaim: (row) => rows.push(row), redact: { salt: "pepper" } }),
  rows,
  isUsageError: await onus.judge("missing").catch((error) => error instanceof onus.UsageError),
}));`;

export const library: Probe = async (rig) => {
  const installed = join(rig.project, "node_modules/onus-gate");
  for (const name of ["package.json", "dist/library.cjs", "dist/types"])
    cpSync(join(rig.build, name), join(installed, name), { recursive: true });
  const { bin, main, types, exports } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const consumer = readFileSync(join(rig.pinned, "../consumer.ts"), "utf8");
  rig.addSamples();
  rig.write({ "project/use.mjs": USE, "project/consumer.mts": consumer, "project/consumer.cts": consumer });
  const { stdout, stderr } = await rig.run([process.execPath, "use.mjs"]);
  if (stdout === "") throw new Error(stderr);
  const { readSession, ...results } = JSON.parse(stdout);
  return [
    ...leavesOf("package", { bin, main, types, exports }),
    ...shapeOf("readSession", readSession, "harness type kind status line command path"),
    ...shapeOf("result", results, "exports isUsageError decision id passed breadth redacted"),
    ...typesOf(
      ["consumer.mts", "consumer.cts"].map((name) => join(rig.project, name)),
      join(installed, types),
    ),
  ];
};

function typesOf(consumers: string[], entry: string): string[] {
  const options = {
    module: ts.ModuleKind.Node16,
    strict: true,
    types: [],
    lib: ["lib.es2015.d.ts"],
    skipDefaultLibCheck: true,
  };
  const program = ts.createProgram([...consumers, entry], options);
  const errors = ts
    .getPreEmitDiagnostics(program)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
  if (errors.length > 0) throw new Error(`the consumer does not compile:\n${errors.join("\n")}`);
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  return exported.flatMap((symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    if (target.flags & ts.SymbolFlags.Value) return [`value ${symbol.name}`];
    return membersOf(checker, `type ${symbol.name}`, checker.getDeclaredTypeOfSymbol(target));
  });
}

/** A consumer would not notice the loss of a field that it does not read, so each is listed. Unions may gain members. */
function membersOf(checker: ts.TypeChecker, path: string, type: ts.Type): string[] {
  const members = type.isUnion() ? type.types : [type];
  const kinds = [...new Set(members.map((member) => kindOf(checker, member)))].sort();
  const inner = members.flatMap((member) => {
    if (member.isStringLiteral() || member.isNumberLiteral()) return [`${path} may be ${JSON.stringify(member.value)}`];
    if (checker.isArrayType(member)) return membersOf(checker, `${path}[]`, checker.getTypeArguments(member)[0]);
    if (kindOf(checker, member) !== "object") return [];
    const fields = member.getProperties().map((field) => [field.name, checker.getTypeOfSymbol(field)] as const);
    const tag = fields.find(([name, field]) => /^(type|kind)$/.test(name) && field.isStringLiteral())?.[1].value;
    return fields.flatMap(([name, field]) => membersOf(checker, `${path}${tag ? `(${tag})` : ""}.${name}`, field));
  });
  return [`${path}: ${kinds.join(" | ")}`, ...inner];
}

function kindOf(checker: ts.TypeChecker, type: ts.Type): string {
  if (checker.isArrayType(type)) return "array";
  if (checker.isTupleType(type)) return `[${checker.getTypeArguments(type).map((item) => kindOf(checker, item))}]`;
  if (type.getCallSignatures().length > 0) return "function";
  if (type.symbol?.name === "Date") return "Date";
  if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) return "object";
  return checker.typeToString(checker.getBaseTypeOfLiteralType(type));
}
