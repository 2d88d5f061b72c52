/** Long work that yields now and then, so that whoever runs it can let other work in. */
export type Steps<Result = void> = Generator<void, Result, void>;

const ITEMS_PER_STEP = 1024;

/** For work so light that to yield after each item would cost more than the work. */
export function* visitAll<Item>(items: Iterable<Item>, visit: (item: Item) => void): Steps {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % ITEMS_PER_STEP === 0) yield;
  }
}

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const lists = new Map<Key, Value[]>();
  for (const value of values) append(lists, keyOf(value), value);
  return lists;
}

export function sumOf<Value>(values: readonly Value[], amountOf: (value: Value) => number): number {
  return values.reduce((sum, value) => sum + amountOf(value), 0);
}

/** Remembers the answer for as long as both objects live, which is until one of their pages is edited. */
export function rememberedForPairs<A extends object, B extends object, Value>(
  answer: (a: A, b: B) => Value,
): (a: A, b: B) => Value {
  const answers = new WeakMap<A, WeakMap<B, Value>>();
  return (a, b) => {
    const own = answers.get(a) ?? answers.set(a, new WeakMap()).get(a)!;
    if (!own.has(b)) own.set(b, answer(a, b));
    return own.get(b)!;
  };
}
