import type { Invocation } from "../../model/invocation.ts";
import { isListed } from "../../util/tables.ts";
import { isSecretFile } from "./file-roles.ts";

const KEEPERS = "aws gcloud az gh glab kubectl oc heroku fly flyctl vercel doppler vault op security";
const ASKS_FOR_SECRET = /^(?:secrets?(?:manager)?(?:\/.*)?|(?:[\w-]+-)?(?:token|password|credentials)|kv|read|item)$/;

/** Whether it prints the environment, a file of keys or a vault's content, where a secret need have no known shape. */
export function printsSecrets({ program, args, reads, role, outputFile }: Invocation): boolean {
  if (outputFile !== undefined) return false;
  if (program === "printenv" || (isListed("env set export", program) && args.length === 0)) return true;
  if (isListed(KEEPERS, program)) return args.slice(0, 3).some((word) => ASKS_FOR_SECRET.test(word));
  return role === "inert" && reads.some(isSecretFile);
}
