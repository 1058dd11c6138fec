/** Leaves out the fields that are undefined, so that a program sees the same keys in an object as in its JSON. */
export function present<const Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
