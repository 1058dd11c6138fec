import * as v from "valibot";
import { DEFAULT_CHECK_SECONDS, DEFAULT_SETTINGS } from "../../model/settings.ts";

export type SettingsFile = v.InferOutput<ReturnType<typeof settingsSchema>>;

/** One settings file. Defaults are only described here: they are filled in after all files are merged. */
export function settingsSchema() {
  const { mode, preset, maxBlocks, writes, excuses } = DEFAULT_SETTINGS;
  const action = oneOf(["block", "warn", "off"]);
  const claim = section({
    action: key(action, "What an unsupported claim of this kind leads to. Absent: the preset decides."),
    commands: key(list(text()), "Command prefixes that count as evidence. A word may hold *."),
    ignore: key(list(text()), "Globs whose changes spoil no run."),
    phrases: key(list(text()), "Literal wording that makes a claim of this kind."),
  });
  const check = section({
    run: v.pipe(text(), v.description("The shell command.")),
    when: key(list(text()), "Globs: it runs when a matching file changed. Absent: any file."),
    timeoutSeconds: key(positive(86_400), "How long it may take.", DEFAULT_CHECK_SECONDS),
    at: key(oneOf(["stop", "push"]), "When a turn ends, or before a push or pull request.", "stop"),
    cwd: key(innerFolder(), "The folder to run it in, from the project's root. Absent: the root."),
    env: key(variables(), "Environment variables to set for it."),
  });
  const rule = section({
    to: v.pipe(text(), v.description("The guarded file: a name, a path or a glob.")),
    requiresReadOf: v.pipe(filledList(), v.description("One of these must have been read first.")),
  });
  const runner = v.union(
    [text(), section({ use: text(), model: v.optional(text()) }), section({ command: filledList() })],
    'must be "claude", "codex", { "use", "model" } or { "command": […] }',
  );
  return section({
    $schema: v.optional(text()),
    mode: key(action, "block sends the agent back, warn only tells you, off does nothing.", mode),
    preset: key(oneOf(["balanced", "strict"]), "strict also demands evidence for fixed and verified.", preset),
    maxBlocks: key(whole(0, 100), "Blocks per human prompt and agent, all gates together.", maxBlocks),
    claims: key(v.record(v.string(), claim, "must be an object"), "By claim kind, built in or your own."),
    rules: key(v.record(v.string(), action, "must be an object"), "By rule, such as edited-since: what it leads to."),
    checks: key(list(check), "Run when a turn changed files, or before a push. A project's checks need onus trust."),
    ci: v.optional(
      section({ ignore: key(list(text()), "Commands of CI that onus doctor is not to suggest as checks.") }),
    ),
    writes: v.optional(
      section({
        rules: key(list(rule), "Replaces the default rules."),
        freshMinutes: key(positive(525_600), "How long a read counts.", writes.freshMinutes),
        askOnLargeWrite: key(flag(), "Ask before a large write when nothing was read.", writes.askOnLargeWrite),
        largeWriteBytes: key(whole(0, 1e9), "The size from which a write is large.", writes.largeWriteBytes),
      }),
    ),
    stats: v.optional(section({ requiredFor: key(list(text()), "Agent types that must report a stats block.") })),
    excuses: v.optional(
      section({
        investigate: key(flag(), "Look into cannot-verify tags in the background.", excuses.investigate),
        timeoutSeconds: key(positive(86_400), "How long an investigation may take.", excuses.timeoutSeconds),
        runners: key(list(runner), "Investigators to try in order. Read from the user's file only."),
      }),
    ),
  });
}

function key<Schema extends v.GenericSchema>(schema: Schema, description: string, fallback?: unknown) {
  const note = fallback === undefined ? "" : ` Default: ${fallback}.`;
  return v.optional(v.pipe(schema, v.description(description + note)));
}

function section<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, "must be an object");
}

function list<Item extends v.GenericSchema>(item: Item) {
  return v.array(item, "must be a list in [ ]");
}

function filledList() {
  return v.pipe(list(text()), v.minLength(1, "must not be empty"));
}

function text() {
  return v.pipe(v.string("must be text in double quotes"), v.regex(/\S/, "must not be empty"));
}

function innerFolder() {
  return v.pipe(
    v.string("must be text in double quotes"),
    v.regex(/^(?![/~]|[A-Za-z]:|.*\\|(?:.*\/)?\.\.(?:\/|$))/, "must be a folder inside the project, written with /"),
  );
}

function variables() {
  const name = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, "must be a variable's name"));
  return v.record(name, v.string("must be text in double quotes"), "must be an object");
}

function flag() {
  return v.boolean("must be true or false");
}

function oneOf<const Options extends string[]>(options: Options) {
  return v.picklist(options, `must be one of ${options.map((option) => `"${option}"`).join(", ")}`);
}

function whole(least: number, most: number) {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

function positive(most: number) {
  const message = `must be a number above 0, up to ${most}`;
  return v.pipe(v.number(message), v.gtValue(0, message), v.maxValue(most, message));
}
