// The safetensors layout: the header's length, a JSON header, then little-endian numbers. It can hold no code.
const TYPES = { U8: Uint8Array, I8: Int8Array, I16: Int16Array, F32: Float32Array } as const;
const LENGTH_BYTES = 8;

export interface Tensor {
  readonly shape: readonly number[];
  readonly data: Uint8Array | Int8Array | Int16Array | Float32Array;
}

interface Entry {
  readonly dtype: keyof typeof TYPES;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

export function writeTensors(tensors: ReadonlyMap<string, Tensor>): Uint8Array {
  // The widest types go first, which keeps every tensor aligned.
  const ordered = [...tensors].sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const header: Record<string, Entry> = {};
  let size = 0;
  for (const [name, { shape, data }] of ordered) {
    const dtype = (Object.keys(TYPES) as Entry["dtype"][]).find((type) => data instanceof TYPES[type])!;
    header[name] = { dtype, shape, data_offsets: [size, (size += data.byteLength)] };
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const dataStart = LENGTH_BYTES + Math.ceil(json.length / 8) * 8;
  const bytes = new Uint8Array(dataStart + size);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(dataStart - LENGTH_BYTES), true);
  bytes.fill(" ".charCodeAt(0), LENGTH_BYTES, dataStart).set(json, LENGTH_BYTES);
  for (const [name, { data }] of ordered) {
    bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), dataStart + header[name]!.data_offsets[0]);
  }
  return bytes;
}

/** The tensors are views of `bytes` where its alignment allows. Throws if the layout does not add up. */
export function readTensors(bytes: Uint8Array): Map<string, Tensor> {
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  const view = new DataView(aligned.buffer, aligned.byteOffset, aligned.byteLength);
  const dataStart = LENGTH_BYTES + Number(view.getBigUint64(0, true));
  const json = new TextDecoder().decode(aligned.subarray(LENGTH_BYTES, dataStart));
  const tensors = new Map<string, Tensor>();
  for (const [name, entry] of Object.entries(JSON.parse(json) as Record<string, Entry>)) {
    if (name === "__metadata__") continue;
    if (!Object.hasOwn(TYPES, entry.dtype)) throw new Error(`${name} has an unknown type`);
    const Type = TYPES[entry.dtype];
    const [start, end] = entry.data_offsets;
    const length = entry.shape.reduce((product, size) => product * size, 1);
    if (start < 0 || end - start !== length * Type.BYTES_PER_ELEMENT || dataStart + end > aligned.length) {
      throw new Error(`${name} does not fit its place`);
    }
    const data = new Type(aligned.buffer as ArrayBuffer, aligned.byteOffset + dataStart + start, length);
    tensors.set(name, { shape: entry.shape, data });
  }
  return tensors;
}
