import { type ExcuseTag, findExcuseTags } from "../../claims/excuse-tags.ts";
import { shortHash } from "../../util/hash.ts";
import type { GateContext } from "../gate.ts";
import type { Investigations } from "./investigation.ts";
import { investigatorPrompt } from "./prompt.ts";
import { tidied } from "./quoting.ts";

const MAX_PER_REPLY = 3;
const REPEAT_AFTER_MS = 2 * 3_600_000;
const MAX_CLAIM = 120;

/** Starts an investigation for the first few tags whose claims are new. */
export async function askAboutTags(
  message: string,
  now: number,
  investigations: Investigations,
  { record, root }: Pick<GateContext, "record" | "root">,
): Promise<void> {
  const tags = findExcuseTags(message).filter(({ claim }) => !isPlaceholder(claim));
  if (tags.length === 0) return;
  const asked = await investigations.asked();
  const fresh = new Map<string, ExcuseTag>();
  for (const tag of tags) {
    const key = claimKey(tag.claim);
    if (key === undefined) continue;
    const isRecent = Math.abs(now - (asked.get(key) ?? -Infinity)) < REPEAT_AFTER_MS;
    if (!isRecent && !fresh.has(key)) fresh.set(key, tag);
    if (fresh.size === MAX_PER_REPLY) break;
  }
  if (fresh.size === 0) return;
  // The files may settle it even where the record cannot be read.
  const session = await record().catch(() => undefined);
  await investigations.start(
    [...fresh].map(([key, tag]) => ({
      key,
      claim: tidied(tag.claim, MAX_CLAIM),
      prompt: investigatorPrompt(tag, session, root),
    })),
  );
}

/** The tag's form being explained, as in `<claim>`. */
function isPlaceholder(claim: string): boolean {
  return /^<[\w ]{1,30}>$/.test(claim);
}

/** Equal for claims that differ only in case, spacing and punctuation, in any script. Hashed, as it is stored. */
function claimKey(claim: string): string | undefined {
  const separators = /[^\w\u00c0-\u1fff\u2c00-\u2dff\u3005\u3040-\ufe0f\uff10-\uff19\uff21-\uff3a\uff41-\uffdc]+/g;
  const words = claim.slice(0, 1200).toLowerCase().replace(separators, " ").trim();
  return words === "" ? undefined : shortHash(words);
}
