import { build, tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

const MANAGING =
  "install uninstall add remove sync lock update upgrade list show freeze download check venv init pip tree export cache config env python tool search info";

export const pythonPackages: Tool = {
  name: "python build",
  ecosystem: "python",
  programs: "pip pip3 uv poetry pdm pipenv hatch flit twine",
  valueOptions: "--directory -C --project --group -G --python -p --package --index -r --repository",
  idleOptions: "--dry-run",
  checks(call) {
    if (call.is("build wheel")) return [build()];
    if (call.is("publish upload")) return [{ kind: "deploy", runner: "twine" }];
    if (call.program === "hatch" && call.is("test")) return [{ ...tests(call.targets(1)), runner: "pytest" }];
    return call.is(MANAGING) && !call.is("run", 1) ? [] : undefined;
  },
  dependencyFiles(call) {
    if (call.words.length < 2 || call.has("--directory -C --project --script")) return undefined;
    if (call.program === "pipenv") return call.is("install uninstall") ? "Pipfile Pipfile.lock" : undefined;
    return call.is("add remove") ? `pyproject.toml ${call.program}.lock` : undefined;
  },
  readers: [
    {
      kind: "deploy",
      runner: "twine",
      rules: [
        total("View at:", /^View at:$/, (_, { has }) => (has("Uploading ") ? "passed" : undefined)),
        total("HTTPError: ", /^ERROR +HTTPError: \d{3} /, (_, { has }) => (has("Uploading ") ? "failed" : undefined)),
      ],
    },
  ],
};
