import { implied, tests } from "../proofs.ts";
import type { Tool } from "../tool.ts";

/** Its tests report as unittest does. */
export const django: Tool = {
  name: "unittest",
  ecosystem: "python",
  programs: "manage.py django-admin django",
  valueOptions: "-k -v --verbosity --settings --pythonpath --tag --exclude-tag -p --pattern --testrunner --parallel",
  checks(call) {
    if (call.is("test")) return [tests(call.targets(1), call.has("-k --tag"))];
    return call.is("check") ? implied([], ["build"]) : undefined;
  },
};
