// Turns what a designer has typed for an option into the value to write.
import { readSource } from '../yaml/source';
import { list, name, text, type Value } from '../yaml/values';
import { splitList, type OptionInfo } from './catalogue';

const HOLDS_SEVERAL = ['actors', 'inputs', 'outputs', 'vector'];

/** Nothing typed is no value. A comma makes a list, unless it is in a formula or in text. */
export function valueOfTyped(
  option: Pick<OptionInfo, 'type' | 'isList'>,
  typed: string,
  old?: Value,
): Value | undefined {
  const trimmed = typed.trim();
  if (!trimmed) return undefined;
  if (option.type === 'string') return text(trimmed);
  if (/^[[{]/.test(trimmed)) {
    const { root } = readSource(trimmed);
    if (root && root.type !== 'text') return root;
  }
  const isSeveral = (option.isList || HOLDS_SEVERAL.includes(option.type)) && !/[()"]/.test(trimmed);
  const items = splitList(trimmed);
  if (isSeveral && (items.length > 1 || (old?.type === 'list' && !old.isInline))) return list(items.map(text));
  return option.type === 'definition' || option.type === 'event'
    ? { ...name(trimmed), isName: !trimmed.startsWith('$') }
    : text(trimmed);
}
