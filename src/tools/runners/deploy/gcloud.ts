import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const gcloud: Tool = deployer({
  name: "gcloud",
  valueOptions: "--project --region --version",
  deploys: (call) =>
    call.words.slice(0, 4).includes("deploy") && !call.words.includes("list") && !call.words.includes("describe"),
  rules: [
    total("has been deployed", /^Service \[.+\] revision \[.+\] has been deployed/, "passed"),
    total("Deployed service [", /^Deployed service \[.+\] to /, "passed"),
    total("ERROR: (gcloud.", /^ERROR: \(gcloud\.[\w.]*deploy\)/, "failed"),
  ],
});
