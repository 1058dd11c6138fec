/** 64 bits as hex, from two FNV-style lanes. Loading `node:crypto` would cost every hook a tenth of its start-up. */
export function shortHash(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}

/** Equal for a file and for what a read of all of it showed. Samples a long text, since hooks run cold. */
export function contentHash(text: string): string {
  const trimmed = text.trim();
  return shortHash(`${trimmed.length} ${trimmed.slice(0, 1000)}${trimmed.slice(-3000)}`);
}
