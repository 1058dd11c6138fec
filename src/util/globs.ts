/**
 * Whether a path, relative to the project, is matched by any of the globs or lies below a match. Dot files count, and a
 * glob with no inner slash matches at any depth. A later `!glob` takes paths out again.
 */
export function matchesAny(globs: readonly string[], relativePath: string): boolean {
  const path = relativePath.startsWith("./") ? relativePath.slice(2) : relativePath;
  let matched = globs[0]?.startsWith("!") ?? false;
  for (const glob of globs) {
    const negated = glob.startsWith("!");
    if (negated === matched && matches(negated ? glob.slice(1) : glob, path)) matched = !negated;
  }
  return matched;
}

/** For names that are no paths: `*` stands for any text, and all else for itself. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...others] = pattern.split("*");
  if (!text.startsWith(first)) return false;
  let reached: Reached = new Uint8Array(text.length + 1);
  reached[first.length] = 1;
  for (const piece of others) reached = literal(anyRun(reached, text, true), text, piece);
  return reached[text.length] === 1;
}

/** Marks the offsets in the path at which the glob so far can end. One pass per step, so nothing backtracks. */
type Reached = Uint8Array;

function matches(written: string, path: string): boolean {
  if (written === "") return false;
  const trimmed = written.endsWith("/") ? written.slice(0, -1) : written;
  const anchored = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  if (trimmed === "." || trimmed === "") return true;
  return endsOf(anchored, path).some((reached, offset) => reached && (offset === path.length || path[offset] === "/"));
}

function endsOf(glob: string, path: string): Reached {
  const braces = pairedBraces(glob);
  const groups: { start: Reached; ends: Reached }[] = [];
  let reached: Reached = new Uint8Array(path.length + 1);
  reached[0] = 1;
  for (let index = 0; index < glob.length; index++) {
    const character = glob.charAt(index);
    const group = groups.at(-1);
    const classEnd = character === "[" ? glob.indexOf("]", index + 2) : -1;
    if (character === "{" && braces.has(index)) {
      groups.push({ start: reached, ends: new Uint8Array(reached.length) });
    } else if (group && (character === "," || (character === "}" && braces.has(index)))) {
      group.ends = either(group.ends, reached);
      reached = character === "," ? group.start : group.ends;
      if (character === "}") groups.pop();
    } else if (character === "*") {
      const first = index;
      while (glob[index + 1] === "*") index++;
      const wholeSegment = "/{,".includes(glob.charAt(first - 1)) && "/},".includes(glob.charAt(index + 1));
      const deep = index > first && wholeSegment;
      const run = anyRun(reached, path, deep);
      if (deep && glob[index + 1] === "/") {
        reached = either(reached, literal(run, path, "/"));
        index++;
      } else reached = run;
    } else if (character === "?") {
      reached = oneOf(reached, path, (next) => next !== "/");
    } else if (classEnd > 0) {
      const members = glob.slice(index + 1, classEnd);
      // Route folders such as `[id]` are named literally far more often than meant as a class.
      reached = either(
        oneOf(reached, path, (next) => inClass(members, next)),
        literal(reached, path, `[${members}]`),
      );
      index = classEnd;
    } else {
      reached = literal(reached, path, character === "\\" ? glob.charAt(++index) : character);
    }
    if (groups.length === 0 && !reached.includes(1)) break;
  }
  return reached;
}

/** Offsets of the braces that enclose alternatives. Any others stand for themselves. */
function pairedBraces(glob: string): Set<number> {
  const paired = new Set<number>();
  const open: { index: number; hasComma: boolean }[] = [];
  for (let index = 0; index < glob.length; index++) {
    const innermost = open.at(-1);
    if (glob[index] === "\\") index++;
    else if (glob[index] === "{") open.push({ index, hasComma: false });
    else if (innermost && glob[index] === ",") innermost.hasComma = true;
    else if (innermost && glob[index] === "}" && open.pop()?.hasComma) paired.add(innermost.index).add(index);
  }
  return paired;
}

function anyRun(reached: Reached, path: string, crossesFolders: boolean): Reached {
  const next = reached.slice();
  for (let offset = 0; offset < path.length; offset++) {
    if (next[offset] && (crossesFolders || path[offset] !== "/")) next[offset + 1] = 1;
  }
  return next;
}

function oneOf(reached: Reached, path: string, accepts: (character: string) => boolean): Reached {
  return reached.map((_, offset) => Number(reached[offset - 1] === 1 && accepts(path.charAt(offset - 1))));
}

function literal(reached: Reached, path: string, text: string): Reached {
  const next = new Uint8Array(reached.length);
  for (let offset = reached.indexOf(1); offset >= 0; offset = reached.indexOf(1, offset + 1)) {
    if (path.startsWith(text, offset)) next[offset + text.length] = 1;
  }
  return next;
}

function either(first: Reached, second: Reached): Reached {
  return first.map((value, offset) => value || (second[offset] ?? 0));
}

function inClass(members: string, character: string): boolean {
  const negated = members[0] === "!" || members[0] === "^";
  let found = false;
  for (let index = Number(negated); index < members.length; index++) {
    const low = members.charAt(index);
    if (members[index + 1] === "-" && index + 2 < members.length) index += 2;
    if (character >= low && character <= members.charAt(index)) found = true;
  }
  return character !== "/" && found !== negated;
}
