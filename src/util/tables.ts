/** Tables hold names as one spaced string, which costs nothing to load. */
export function isListed(names: string, name: string | undefined): boolean {
  if (!name || name.includes(" ")) return false;
  for (let at = names.indexOf(name); at >= 0; at = names.indexOf(name, at + 1)) {
    const end = at + name.length;
    if ((at === 0 || names[at - 1] === " ") && (end === names.length || names[end] === " ")) return true;
  }
  return false;
}

/** A table look-up that a program called `constructor` cannot fool. */
export function lookUp<Entry>(table: Record<string, Entry>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
