// Writes plain data as YAML or JSON in a random mix of styles. It shares no code with the editor's printer.

export type Data = string | number | boolean | Data[] | Map<string, Data>;

export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }
}

export function toJson(data: Data, step = '', indent = ''): string {
  if (typeof data !== 'object') return JSON.stringify(data);
  const inner = indent + step;
  const items = Array.isArray(data)
    ? data.map((item) => toJson(item, step, inner))
    : [...data].map(([key, value]) => `${JSON.stringify(key)}:${step && ' '}${toJson(value, step, inner)}`);
  const body = step && items.length ? `\n${inner}${items.join(`,\n${inner}`)}\n${indent}` : items.join(',');
  return Array.isArray(data) ? `[${body}]` : `{${body}}`;
}

const sizeOf = (data: Data[] | Map<string, Data>): number => (Array.isArray(data) ? data.length : data.size);

class YamlWriter {
  private readonly dice: Dice;
  private readonly step: string;
  private readonly blockChance: number;
  private readonly anchorChance: number;
  private readonly anchors: { name: string; data: Data }[] = [];
  private count = 0;

  constructor(dice: Dice) {
    this.dice = dice;
    this.step = dice.pick(['  ', '  ', '    ', ' ']);
    this.blockChance = dice.pick([10, 50, 95]);
    this.anchorChance = dice.pick([0, 0, 40]);
  }

  private comment(): string {
    return this.dice.percent(25) ? `${this.dice.pick([' ', '   '])}# note ${this.count++}, {메모}: x.` : '';
  }

  private newLine(indent: string): string {
    const above = this.dice.percent(15) ? `\n${indent}# above ${this.count++}.` : '';
    return `${this.dice.percent(8) ? '\n' : ''}${above}\n${indent}`;
  }

  private scalar(data: string | number | boolean): string {
    if (typeof data !== 'string') return String(data);
    if (/^[\p{L}\d$_][\p{L}\d$_. +]*$/u.test(data) && data !== 'null' && this.dice.percent(75)) return data;
    return this.dice.percent(50) || data.includes('\n') ? JSON.stringify(data) : `'${data.replaceAll("'", "''")}'`;
  }

  /** Each as a way to write its key, and its value. A map may take some of its pairs from an earlier one. */
  private pairsOf(map: Map<string, Data>): [string, Data | { alias: string }][] {
    const base = this.anchors.find(
      ({ data }) =>
        data instanceof Map &&
        data.has('kind') &&
        data.get('kind') === map.get('kind') &&
        [...data.keys()].every((key) => map.has(key)),
    );
    const given = base?.data instanceof Map ? base.data : new Map<string, Data>();
    const own = [...map].filter(([key, value]) => toJson(given.get(key) ?? []) !== toJson(value) || !given.has(key));
    const pairs = own.map(([key, value]): [string, Data] => [this.scalar(key), value]);
    return base ? [['<<', { alias: base.name }], ...pairs] : pairs;
  }

  private flow(data: Data[] | Map<string, Data>, indent: string): string {
    // The library lets lines between braces have any indent.
    const inner = this.dice.percent(10) ? '' : indent + this.step;
    const items = Array.isArray(data)
      ? data.map((item) => this.value(item, inner, true).trimStart())
      : this.pairsOf(data).map(([key, value]) => `${key}:${this.value(value, inner, true)}`);
    const [open, close] = Array.isArray(data) ? '[]' : '{}';
    const style = items.length ? this.dice.below(10) : 9;
    if (style === 0)
      return `${open}${items.map((item) => `${this.newLine(inner)}${item},${this.comment()}`).join('')}\n${inner}${close}`;
    if (style === 1)
      return `${open}${items.map((item, i) => `\n${inner}${item}${i + 1 < items.length ? ',' : ''}${this.comment()}`).join('')}\n${inner}${close}`;
    if (style === 2)
      return `${open}${items.reduce((sofar, item) => `${sofar},${this.dice.percent(50) ? `${this.comment()}\n${inner}` : ' '}${item}`)}${close}`;
    return style === 3 ? `${open} ${items.join(', ')} ${close}` : `${open}${items.join(', ')}${close}`;
  }

  block(data: Data[] | Map<string, Data>, indent: string): string {
    if (!Array.isArray(data))
      return this.pairsOf(data)
        .map(([key, value]) => `${this.newLine(indent)}${key}:${this.value(value, indent, false, key)}`)
        .join('');
    const item = (each: Data) =>
      each instanceof Map && this.dice.percent(50)
        ? ' ' + this.block(each, indent + '  ').replace(/^(\s|#.*)*/, '')
        : this.value(each, indent, false);
    return data.map((each) => `${this.newLine(indent)}-${item(each)}`).join('');
  }

  /** What follows a colon or a dash that is at `indent`. */
  private value(data: Data | { alias: string }, indent: string, inFlow: boolean, key?: string): string {
    const after = () => (inFlow ? '' : this.comment());
    if (typeof data === 'object' && 'alias' in data) return ` *${data.alias}${after()}`;
    const twin = this.anchors.find((anchor) => toJson(anchor.data) === toJson(data));
    if (twin) return ` *${twin.name}${after()}`;
    const name = this.dice.percent(this.anchorChance) ? `a${this.count++}` : '';
    const anchor = name && ` &${name}`;
    const isSection = /graphs|nodes|Main/.test(key ?? '') && this.dice.percent(85);
    let written: string;
    if (key === 'text' && !inFlow && typeof data === 'string' && /^\w[^\n]*$/.test(data) && this.dice.percent(30))
      written = ` ${this.dice.pick(['|-', '>-'])}\n${indent}${this.step}${data}`;
    else if (typeof data !== 'object') written = ` ${this.scalar(data)}${after()}`;
    else if (!inFlow && sizeOf(data) && (isSection || this.dice.percent(this.blockChance)))
      written =
        this.comment() +
        this.block(data, key && Array.isArray(data) && this.dice.percent(40) ? indent : indent + this.step);
    else
      written = `${!inFlow && key && this.dice.percent(10) ? `${this.comment()}\n${indent}${this.step}` : ' '}${this.flow(data, indent + this.step)}${after()}`;
    if (name) this.anchors.push({ name, data });
    return anchor + written;
  }
}

export function inSomeStyle(dice: Dice, data: Map<string, Data>): { text: string; extension: string } {
  const isJson = dice.percent(15);
  const body = isJson
    ? toJson(data, dice.pick(['', '  ', '\t']))
    : dice.pick(['', '---\n', '# A level.\n']) + new YamlWriter(dice).block(data, '').trimStart();
  const text = body + dice.pick(['\n', '\n', '', isJson ? '\n' : '\n# The end.\n']);
  return { text: dice.percent(25) ? text.replaceAll('\n', '\r\n') : text, extension: isJson ? 'json' : 'yaml' };
}
