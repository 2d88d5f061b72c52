export function percent(probability: number): string {
  return `${Math.round(probability * 100)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a.md:3", or "a.md:3 and 2 others". */
export function andOthers(name: string, count: number, noun: string): string {
  return count > 1 ? `${name} and ${counted(count - 1, noun)}` : name;
}
