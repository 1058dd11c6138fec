const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** Of each end. What is left is still past every limit on a command, an output, an edit or a message. */
const KEPT_BYTES = 2 ** 20;

/** Gathers the bytes of a JSON text in bounded memory, by leaving out the middle of each very long string. */
export class JsonBytes {
  private buffer = Buffer.alloc(0);
  private length = 0;

  /** Copies the chunk, so its memory may be used again. */
  add(chunk: Buffer): void {
    if (this.length + chunk.length > this.buffer.length) this.makeRoom(chunk.length);
    this.length += chunk.copy(this.buffer, this.length);
  }

  /** Valid until the next change. */
  get bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  clear(): void {
    this.length = 0;
  }

  private makeRoom(more: number): void {
    if (this.length > 4 * KEPT_BYTES) this.length = dropMiddles(this.bytes);
    const wanted = Math.ceil(1.5 * this.length) + more;
    if (wanted <= this.buffer.length) return;
    const { bytes } = this;
    this.buffer = Buffer.allocUnsafe(wanted);
    bytes.copy(this.buffer);
  }
}

/** In place. Gives the new length. */
function dropMiddles(bytes: Buffer): number {
  // In UTF-16 a quote's byte may be half of another character.
  if (bytes.subarray(0, 8).includes(0)) return bytes.length;
  let [from, length] = [0, 0];
  for (let start = bytes.indexOf(QUOTE); start >= 0; ) {
    const end = closingQuote(bytes, start);
    if (end - start > 2 * KEPT_BYTES + 64) {
      const [headEnd, tailStart] = [characterStart(bytes, start + KEPT_BYTES), characterStart(bytes, end - KEPT_BYTES)];
      length += bytes.copy(bytes, length, from, headEnd);
      from = tailStart;
    }
    start = bytes.indexOf(QUOTE, end + 1);
  }
  return length + bytes.copy(bytes, length, from);
}

/** The end of the bytes, if the string goes on. */
function closingQuote(bytes: Buffer, opening: number): number {
  for (let at = bytes.indexOf(QUOTE, opening + 1); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    if ((at - startOfBackslashes(bytes, at)) % 2 === 0) return at;
  }
  return bytes.length;
}

/** The nearest place, going back, that is inside neither a character nor an escape, of which the longest has six bytes. */
function characterStart(bytes: Buffer, near: number): number {
  const last = bytes.subarray(near - 5, near).lastIndexOf(BACKSLASH);
  if (last >= 0) return startOfBackslashes(bytes, near - 5 + last);
  let at = near;
  while (at > near - 3 && ((bytes[at] ?? 0) & 0xc0) === 0x80) at--;
  return at;
}

function startOfBackslashes(bytes: Buffer, end: number): number {
  let start = end;
  while (bytes[start - 1] === BACKSLASH) start--;
  return start;
}
