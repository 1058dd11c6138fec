/** Word lists are held as comma-separated text, which costs nothing until it is split. */
export function splitList(list: string): string[] {
  return list
    .split(",")
    .map((entry) => entry.trim())
    .filter((entry) => entry !== "");
}
