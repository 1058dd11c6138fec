import { asArray, asObject, asString } from "../util/json.ts";

/** The text of a message's or a result's `content`, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return asArray(content)
    .flatMap((block) => asString(asObject(block).text) ?? [])
    .join("\n");
}
