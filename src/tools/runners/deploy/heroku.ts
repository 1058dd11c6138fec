import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const heroku: Tool = deployer({
  name: "heroku",
  deploys: (call) => call.is("container:release pipelines:promote"),
  rules: [
    total("deployed to Heroku", /^remote: +https:\/\/\S+ deployed to Heroku$/, "passed"),
    total("Push rejected", /^remote: +! +Push rejected/, "failed"),
  ],
});
