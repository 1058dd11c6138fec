import { CLAIM_KINDS } from "../../model/claim.ts";
import {
  type Action,
  type ClaimSettings,
  DEFAULT_WRITE_RULES,
  type Settings,
  type WriteRule,
} from "../../model/settings.ts";

const STRICTNESS = { off: 0, warn: 1, block: 2 };
const NO_CLAIM_SETTINGS: ClaimSettings = { commands: [], ignore: [], phrases: [] };

/** Gives the value to use for a key, and notes the key when its new value is looser. */
type Choose = <Value>(key: string, looser: boolean, kept: Value, changed: Value) => Value;

/**
 * The new settings with every loosening undone, and the keys where that was needed.
 * Checks pass through, since what may be done with them depends on approvals.
 */
export function withoutLoosening(old: Settings, now: Settings): { settings: Settings; refused: string[] } {
  const refused: string[] = [];
  const choose: Choose = (key, looser, kept, changed) => {
    if (looser) refused.push(key);
    return looser ? kept : changed;
  };
  const atLeast = <Value extends number | boolean>(key: string, kept: Value, changed: Value) =>
    choose(key, changed < kept, kept, changed);
  const atMost = (key: string, kept: number, changed: number) => choose(key, changed > kept, kept, changed);
  const kinds = [...new Set([...Object.keys(old.claims), ...Object.keys(now.claims)])];
  const newRunners = JSON.stringify(old.excuses.runners) !== JSON.stringify(now.excuses.runners);
  const settings: Settings = {
    mode: choose("mode", STRICTNESS[now.mode] < STRICTNESS[old.mode], old.mode, now.mode),
    preset: choose("preset", old.preset === "strict" && now.preset !== "strict", old.preset, now.preset),
    maxBlocks: atLeast("maxBlocks", old.maxBlocks, now.maxBlocks),
    claims: Object.fromEntries(
      kinds.map((kind) => [kind, chooseClaim(kind, old.claims[kind], now.claims[kind], choose)]),
    ),
    rules: chooseRuleActions(old.rules ?? {}, now.rules ?? {}, choose),
    checks: now.checks,
    writes: {
      rules: chooseRules(old.writes.rules, now.writes.rules, choose),
      optedIn: atLeast("writes", old.writes.optedIn, now.writes.optedIn),
      freshMinutes: atMost("writes.freshMinutes", old.writes.freshMinutes, now.writes.freshMinutes),
      askOnLargeWrite: atLeast("writes.askOnLargeWrite", old.writes.askOnLargeWrite, now.writes.askOnLargeWrite),
      largeWriteBytes: atMost("writes.largeWriteBytes", old.writes.largeWriteBytes, now.writes.largeWriteBytes),
    },
    ci: now.ci,
    stats: { requiredFor: onlyGrowing("stats.requiredFor", old.stats.requiredFor, now.stats.requiredFor, choose) },
    excuses: {
      investigate: atLeast("excuses.investigate", old.excuses.investigate, now.excuses.investigate),
      timeoutSeconds: atLeast("excuses.timeoutSeconds", old.excuses.timeoutSeconds, now.excuses.timeoutSeconds),
      runners: choose("excuses.runners", newRunners, old.excuses.runners, now.excuses.runners),
    },
  };
  return { settings, refused };
}

function chooseClaim(
  kind: string,
  before: ClaimSettings | undefined,
  after: ClaimSettings | undefined,
  choose: Choose,
): ClaimSettings {
  const old = before ?? NO_CLAIM_SETTINGS;
  const now = after ?? NO_CLAIM_SETTINGS;
  const key = `claims.${kind}`;
  const own = !CLAIM_KINDS.some((builtIn) => builtIn === kind);
  if (own && !(before && after)) return choose(key, !after, old, now);
  // Left to the preset, these two kinds block only sometimes; every other kind always does.
  const byPreset = kind === "fixed" || kind === "verified" ? 1.5 : STRICTNESS.block;
  const strictness = (action?: Action) => (action ? STRICTNESS[action] : byPreset);
  const exceptions = (globs: string[]) => globs.filter((glob) => glob.startsWith("!"));
  const ignoresMore =
    exceptions([...old.ignore, ...now.ignore]).length > 0
      ? now.ignore.length > 0 && now.ignore.join("\n") !== old.ignore.join("\n")
      : !holdsAll(old.ignore, now.ignore);
  const { commands, offered } = choose(`${key}.commands`, !holdsAll(old.commands, now.commands), old, now);
  return {
    action: choose(`${key}.action`, strictness(now.action) < strictness(old.action), old.action, now.action),
    commands,
    ...(offered !== undefined && { offered }),
    ignore: choose(`${key}.ignore`, ignoresMore, old.ignore, now.ignore),
    phrases: onlyGrowing(`${key}.phrases`, old.phrases, now.phrases, choose),
  };
}

/** Left to the preset, a rule may block, so only an explicit `block` is as strict. */
function chooseRuleActions(old: Record<string, Action>, now: Record<string, Action>, choose: Choose) {
  const strictness = (action?: Action) => (action ? STRICTNESS[action] : 1.5);
  const chosen = [...new Set([...Object.keys(old), ...Object.keys(now)])].flatMap((id) => {
    const action = choose(`rules.${id}`, strictness(now[id]) < strictness(old[id]), old[id], now[id]);
    return action ? [[id, action] as const] : [];
  });
  return Object.fromEntries(chosen);
}

/** The old rules stay in front, so that a new one cannot shadow them. */
function chooseRules(before: WriteRule[] | undefined, after: WriteRule[] | undefined, choose: Choose) {
  if (JSON.stringify(before) === JSON.stringify(after)) return after;
  const old = before ?? DEFAULT_WRITE_RULES;
  const now = after ?? DEFAULT_WRITE_RULES;
  const kept = old.map((rule) => {
    const successor = now.find(({ to }) => to === rule.to);
    const looser = !successor || !holdsAll(rule.requiresReadOf, successor.requiresReadOf);
    return choose("writes.rules", looser, rule, successor ?? rule);
  });
  const guarded = new Set(old.map(({ to }) => to));
  return [...kept, ...(after ?? []).filter(({ to }) => !guarded.has(to))];
}

function onlyGrowing(key: string, old: string[], now: string[], choose: Choose): string[] {
  return choose(key, !holdsAll(now, old), [...new Set([...old, ...now])], now);
}

function holdsAll(list: string[], items: string[]): boolean {
  const held = new Set(list);
  return items.every((item) => held.has(item));
}
