import { toJsonSchema } from "@valibot/to-json-schema";
import { settingsSchema } from "./schema.ts";

/** The content of `schema/onus.schema.json`. The two `allow` keys are read by editors. */
export function settingsJsonSchema(): object {
  return { title: "Onus settings", allowComments: true, allowTrailingCommas: true, ...toJsonSchema(settingsSchema()) };
}
