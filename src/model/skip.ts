/** No message of ours may hold it: harnesses feed our words back as prompts. */
export const SKIP_TOKEN = "#skip-proof";

/** Whether a person's prompt waives that turn's gates. The token must stand as a word of its own. */
export function skipsProof(text: string): boolean {
  return text.includes("#") && /(?<![\w/#&])#skip-proof(?![\w-])/i.test(text);
}

/** For text that quotes the agent or a tool, either of which may have written the token. */
export function withoutSkipToken(text: string): string {
  return text.replace(/(?<!#)#+(?=skip-proof)/gi, "");
}
