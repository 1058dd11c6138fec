/** Tables hold names as one spaced string, which costs nothing to load. */
export function isListed(names: string, name: string | undefined): boolean {
  return !!name && !name.includes(" ") && ` ${names} `.includes(` ${name} `);
}

/** A table look-up that a program called `constructor` cannot fool. */
export function lookUp<Entry>(table: Record<string, Entry>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
