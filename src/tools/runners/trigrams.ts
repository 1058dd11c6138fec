const BITS = 15;
const MASK = (1 << BITS) - 1;
const SHIFT = BITS / 3;

/**
 * A test that is false only for words that are not in `text`. One pass notes the text's runs of three characters, which
 * is quicker than searching it for each of several hundred words.
 */
export function mayOccurIn(text: string): (word: string) => boolean {
  const seen = new Uint8Array(1 << (BITS - 3));
  for (let at = 0, hash = 0; at < text.length; at++) {
    hash = ((hash << SHIFT) ^ text.charCodeAt(at)) & MASK;
    seen[hash >> 3] = (seen[hash >> 3] as number) | (1 << (hash & 7));
  }
  return (word) => {
    for (let at = 0, hash = 0; at < word.length; at++) {
      hash = ((hash << SHIFT) ^ word.charCodeAt(at)) & MASK;
      if (at >= 2 && ((seen[hash >> 3] as number) & (1 << (hash & 7))) === 0) return false;
    }
    return true;
  };
}
