import { rewritten, type Scene } from "./scene.ts";
import { expendable } from "./shrink.ts";

/** Stands for the project's root. Were it on the reader's disk, `onus check` would read its files. */
const ROOT = "/onus-case";
/** Our own root, or else a word: `addItem` is two, and a hash or a number is one. */
const WORD = /onus-case|[\p{L}\p{N}]{0,200}\p{N}[\p{L}\p{N}]*|\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+/gu;

/** Replaces every word with a meaningless one, but for those without which `readsAlike` turns false. */
export async function redacted(scene: Scene, readsAlike: (scene: Scene) => Promise<boolean>): Promise<Scene> {
  const words = new Set<string>();
  rewritten(scene, (text) => {
    for (const word of text.match(WORD) ?? []) words.add(word.toLowerCase());
    return text;
  });
  words.delete(ROOT.slice(1));
  const standIns = new Map([...words].map((word, index) => [word, /^\d+$/.test(word) ? "1" : standIn(index)]));
  const without = (hidden: Set<string>) =>
    rewritten(scene, (text) =>
      text.replace(WORD, (word) => {
        const other = hidden.has(word.toLowerCase()) ? standIns.get(word.toLowerCase()) : undefined;
        return other === undefined ? word : /^\p{Lu}/u.test(word) ? other.replace("x", "X") : other;
      }),
    );
  return without(await expendable([...words], (hidden) => readsAlike(without(hidden))));
}

export function moved(scene: Scene): Scene {
  return rewritten(scene, (text) => text.replaceAll(scene.root, ROOT));
}

/** Letters only, so that no reader takes it for a count. */
function standIn(index: number): string {
  return `xx${[...index.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("")}`;
}
