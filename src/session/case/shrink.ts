/** As many of the candidates as can be taken away together while `holds` stays true. Tries them all, then by halves. */
export async function expendable<Item>(
  candidates: Item[],
  holds: (without: Set<Item>) => Promise<boolean>,
): Promise<Set<Item>> {
  let taken = new Set<Item>();
  const attempt = async (group: Item[]): Promise<void> => {
    if (group.length === 0) return;
    const more = new Set([...taken, ...group]);
    if (await holds(more)) taken = more;
    else if (group.length > 1) {
      await attempt(group.slice(0, group.length / 2));
      await attempt(group.slice(group.length / 2));
    }
  };
  await attempt(candidates);
  return taken;
}
