/** Keeps what has been used in this round or the last. */
export class RoundCache<Value> {
  private current = new Map<string, Value>();
  private last = new Map<string, Value>();

  get(key: string): Value | undefined {
    const value = this.current.get(key) ?? this.last.get(key);
    if (value !== undefined) this.current.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.current.set(key, value);
  }

  values(): Value[] {
    return [...this.current.values(), ...this.last.values()];
  }

  endRound(): void {
    [this.current, this.last] = [new Map<string, Value>(), this.current];
  }
}
