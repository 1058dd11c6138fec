interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map holds for `key`, which is computed and put there the first time. */
export function kept<Key, Value>(store: Store<Key, Value>, key: Key, compute: (key: Key) => NoInfer<Value>): Value {
  let value = store.get(key);
  if (value === undefined) {
    value = compute(key);
    store.set(key, value);
  }
  return value;
}

/** `compute`, asked once for each key. The answers are kept for as long as the function is. */
export function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? kept(known, key, compute);
}
