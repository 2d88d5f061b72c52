const REST = Symbol("rest");

interface Holder {
  [REST]: object | (() => object);
}

/** All objects share a key's getter, which keeps them quick to make. */
const getters = new Map<PropertyKey, PropertyDescriptor>();

function getterFor(key: PropertyKey): PropertyDescriptor {
  let getter = getters.get(key);
  if (!getter) {
    const get = function (this: Holder): unknown {
      const rest = this[REST];
      return Reflect.get(typeof rest === "function" ? (this[REST] = (rest as () => object)()) : rest, key);
    };
    getters.set(key, (getter = { get, enumerable: true }));
  }
  return getter;
}

/** Adds properties that are worked out together when one is first read. They spread and print as any others do. */
export function withLazy<Known extends object, Rest extends object>(
  known: Known,
  keys: readonly (keyof Rest)[],
  rest: () => Rest,
): Known & Rest {
  Object.defineProperty(known, REST, { value: rest, writable: true });
  for (const key of keys) Object.defineProperty(known, key, getterFor(key));
  return known as Known & Rest;
}
