import { maskSecrets } from "../util/secrets.ts";
import { lookUp } from "../util/tables.ts";
import { CI_SECRET, type Obstacle } from "./job.ts";

/** They change only how output looks, or tell a set-up step what to fetch. */
const INCIDENTAL =
  /COLOR|^(?:CI|TERM|PYTHONUNBUFFERED|RUST_BACKTRACE|CARGO_INCREMENTAL|UV_PYTHON)$|VERSION$|^PIP_|IMAGE/i;
/** Without these a tool only does without its remote cache, or an upload that is judged by itself. */
const OPTIONAL_ACCOUNT =
  /^(?:TURBO_(?:TOKEN|TEAM\w*|API|REMOTE_\w+)|NX_CLOUD_\w+|(?:DEVELOCITY|GRADLE_ENTERPRISE)_ACCESS_KEY|CODECOV_TOKEN)$/;
/** They decide which program starts, or load code into it. */
const REDIRECTING = /^(?:PATH|HOME|SHELL|ENV|BASH_ENV|MAKEFLAGS|MAKEFILES|(?:LD|DYLD|GIT|NPM_CONFIG)_\w+)$/i;
const CROSS_TARGET = /--target[ =]\w+-\w+|\bGO(?:OS|ARCH)=/;
const ON_EVERY_MACHINE = ["HOME", "PWD", "PATH", "PIPESTATUS"];

/** The variables that a check must keep, with references among them filled in. */
export function plainEnvironment(env: Record<string, string>, script: string): Record<string, string> {
  const used = variablesIn(script);
  const filled = (value: string) =>
    value.replace(/\$(?:(\w+)|\{(\w+)\})/g, (text, bare, braced) => lookUp(env, bare ?? braced) ?? text);
  const isNeeded = (name: string) => used.includes(name) || !(INCIDENTAL.test(name) || OPTIONAL_ACCOUNT.test(name));
  const kept = Object.entries(env).filter(([name]) => isNeeded(name));
  return Object.fromEntries(kept.map(([name, value]) => [name, filled(value)]));
}

/** What a script, or its variables, need that a person's machine lacks. */
export function obstacleInValues(env: Record<string, string>, script: string): Obstacle | undefined {
  const texts = [script, ...Object.values(env)];
  if (texts.some((text) => text.includes(CI_SECRET) || maskSecrets(text) !== text)) return "secret";
  if (texts.some((text) => CROSS_TARGET.test(text)) || "GOOS" in env || "GOARCH" in env) return "platform";
  const isPlain = ([name, value]: [string, string]) =>
    /^[A-Za-z_]\w*$/.test(name) && !REDIRECTING.test(name) && !/[$`]|^[/~]/.test(value);
  const isSet = (name: string) =>
    Object.hasOwn(env, name) ||
    ON_EVERY_MACHINE.includes(name) ||
    new RegExp(`\\b${name}=|\\b(?:for|read(?: -r)?) ${name}\\b`).test(script);
  const isComplete = Object.entries(env).every(isPlain) && variablesIn(script).every(isSet);
  return isComplete && !/\$\[\[|\$\{\{/.test(script) ? undefined : "ci-value";
}

function variablesIn(script: string): string[] {
  return Array.from(script.matchAll(/\$\{?([A-Za-z_]\w*)/g), ([, name = ""]) => name);
}
