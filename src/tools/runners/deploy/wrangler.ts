import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const wrangler: Tool = deployer({
  name: "wrangler",
  valueOptions: "-e --env -c --config",
  idleOptions: "--dry-run",
  deploys: (call) => call.is("deploy publish") || (call.is("pages versions") && call.is("deploy", 1)),
  rules: [
    total(" sec)", /^(?:Deployed \S+ triggers|Published \S+) \([\d.]+ sec\)$/, "passed"),
    total("Deployment complete!", /^✨ Deployment complete!/, "passed"),
    total("A request to the Cloudflare API", /^[✘X] \[ERROR\] A request to the Cloudflare API .+ failed/, "failed"),
  ],
});
