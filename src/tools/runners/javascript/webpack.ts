import { findings } from "../counts.ts";
import { build } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const webpack: Tool = {
  name: "webpack",
  ecosystem: "javascript",
  programs: "webpack webpack-cli rspack",
  idleOptions: "-v",
  checks: (call) =>
    call.is("serve server s dev preview") ? undefined : call.is("info init configtest") ? [] : [build()],
  readers: [
    {
      kind: "build",
      rules: [
        total(
          " compiled ",
          /^(?:\S+ \()?(?:webpack|Rspack)(?: [\d.]+)?\)? compiled (?:successfully|with (?:(\d+) errors?)?(?: and )?(?:(\d+) warnings?)?)/,
          ([, errors, warnings]) => findings(errors, warnings),
        ),
      ],
    },
  ],
};
