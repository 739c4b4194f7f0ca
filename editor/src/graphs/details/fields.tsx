// The controls for values. Each writes to the file when it is left, or on Enter, and not at each key.
import { useId, useLayoutEffect, useState, type InputHTMLAttributes, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from '../../shell/Icon';
import { redo, undo } from '../../store/documents';
import { useTyping } from '../../store/typing';
import { chordOf } from '../keys';
import type { OptionInfo } from '../model/catalogue';
import { displayOf, isTrue } from '../model/graph';
import type { Remark } from '../model/problems';
import { valueOfTyped } from '../model/typing';
import { fold, list, text, textOf, type Value } from '../yaml/values';
import { Prose, RemarkList } from './Help';

interface TextProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'value' | 'step'> {
  value: string;
  onCommit: (typed: string) => void;
  suggestions?: () => string[];
  /** The arrow keys add this to a number, or take it away. */
  step?: number;
}

const isNumber = (typed: string): boolean => typed.trim() !== '' && Number.isFinite(Number(typed));

export function TextField({ value, onCommit, suggestions, step, ...rest }: TextProps) {
  const id = useId();
  const [draft, setDraft] = useState<string | null>(null);
  const [offered, setOffered] = useState<string[]>([]);
  const shown = draft ?? value;

  function commit(typed = draft) {
    setDraft(null);
    useTyping.setState({ commit: null });
    if (typed !== null && typed !== value) onCommit(typed);
  }

  useLayoutEffect(() => {
    if (shown === value) return;
    useTyping.setState({ commit });
    return () => useTyping.setState({ commit: null });
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const start = shown || (rest.placeholder ?? '');
    if (event.key === 'Enter') commit();
    else if (draft === null && /^Ctrl\+[YZ]$/.test(chordOf(event))) {
      // With nothing typed, there is only the file's history to go through.
      event.preventDefault();
      (event.shiftKey || chordOf(event) === 'Ctrl+Y' ? redo : undo)();
    } else if (event.key === 'Escape' && draft !== null) {
      setDraft(null);
      event.stopPropagation();
    } else if (way && step && isNumber(start)) {
      event.preventDefault();
      commit(String(Number((Number(start) + way * step).toPrecision(12))));
    }
  }

  return (
    <>
      <input
        {...rest}
        value={shown}
        list={suggestions && id}
        spellCheck={false}
        autoComplete="off"
        onFocus={() => setOffered(suggestions?.() ?? [])}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={() => commit()}
        onKeyDown={onKeyDown}
      />
      {suggestions && (
        <datalist id={id}>
          {offered.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function VectorField({
  id,
  label,
  numbers,
  onCommit,
}: {
  id?: string;
  label: string;
  numbers: string[];
  onCommit: (numbers: string[]) => void;
}) {
  return ['x', 'y', 'z'].map((axis, i) => (
    <TextField
      key={axis}
      id={i ? undefined : id}
      aria-label={`${label} ${axis}`}
      placeholder={axis}
      inputMode="decimal"
      step={1}
      value={numbers[i] ?? ''}
      onCommit={(typed) => onCommit([0, 1, 2].map((each) => (each === i ? typed.trim() : numbers[each]) || '0'))}
    />
  ));
}

interface OptionProps {
  option: OptionInfo;
  value: Value | undefined;
  remarks?: readonly Remark[];
  suggestions?: () => string[];
  onChange: (value: Value | undefined) => void;
  /** It cannot be a formula or a variable. */
  isLiteral?: boolean;
  /** Further buttons. */
  children?: ReactNode;
}

/** Whether the option's own control can show the value. A formula or a variable needs text. */
function fitsControl({ type, choices, isWritten }: OptionInfo, value: Value | undefined): boolean {
  if (isWritten) return false;
  if (choices) return !value || choices.includes(fold(textOf(value)));
  if (type === 'bool') return !value || /^(true|false|yes|no|on|off)$/i.test(textOf(value));
  return type === 'vector' && (!value || (value.type === 'list' && value.items.length === 3));
}

function Control({ id, option, value, onChange }: OptionProps & { id: string }) {
  if (option.choices)
    return (
      <select
        id={id}
        value={fold(textOf(value))}
        onChange={(event) => onChange(event.target.value ? text(event.target.value) : undefined)}
      >
        <option value="">{option.fallback ? `${option.fallback} (default)` : ''}</option>
        {option.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  if (option.type === 'vector') {
    const items = value?.type === 'list' ? value.items : [];
    return (
      <VectorField
        id={id}
        label={option.name}
        numbers={items.map(textOf)}
        onCommit={(numbers) => onChange(list(numbers.map(text)))}
      />
    );
  }
  const byDefault = option.fallback === 'true';
  const toggle = (isOn: boolean) => onChange(option.fallback === String(isOn) ? undefined : text(String(isOn)));
  return (
    <input
      id={id}
      type="checkbox"
      checked={value ? isTrue(value) : byDefault}
      onChange={(event) => toggle(event.target.checked)}
    />
  );
}

export function OptionField(props: OptionProps) {
  const { option, value, remarks = [], suggestions, onChange, isLiteral, children } = props;
  const id = useId();
  const [wantsText, setWantsText] = useState(false);
  const canFit = fitsControl(option, value);
  const isNumeric = (option.type === 'float' || option.type === 'int') && !option.isWritten;
  return (
    <div className={`graph-field${value ? ' given' : ''}`} data-option={option.name}>
      <label htmlFor={id} title={option.help}>
        {option.name}
        {option.isRequired && <span aria-hidden> *</span>}
      </label>
      <div className="graph-control">
        {canFit && !wantsText ? (
          <Control {...props} id={id} />
        ) : (
          <TextField
            id={id}
            value={displayOf(value)}
            placeholder={option.fallback}
            required={option.isRequired}
            aria-invalid={remarks.some((remark) => !remark.isWarning)}
            aria-describedby={`${id}-help`}
            step={isNumeric ? 1 : undefined}
            suggestions={suggestions}
            onCommit={(typed) => onChange(valueOfTyped(option, typed, value))}
          />
        )}
        {option.unit === 'seconds' && <span className="faint">s</span>}
        {canFit && !option.choices && !isLiteral && (
          <button
            className="quiet square"
            aria-pressed={wantsText}
            aria-label={`Type a formula or a variable for ${option.name}`}
            title="Type a formula or a variable"
            onClick={() => setWantsText(!wantsText)}
          >
            <i>ƒ</i>
          </button>
        )}
        {children}
        {value && !option.isRequired && (
          <IconButton
            icon="close"
            label={`Clear ${option.name}`}
            onClick={() => {
              document.getElementById(id)?.focus();
              onChange(undefined);
            }}
          />
        )}
      </div>
      <RemarkList remarks={remarks} />
      <p id={`${id}-help`} className="graph-field-help">
        <Prose
          text={`${option.help} ${option.takes && `Value: ${option.takes}${option.unit && option.unit !== 'seconds' ? `, in ${option.unit}` : ''}.`}`}
        />
      </p>
    </div>
  );
}

/** For a key that the library has said nothing of. */
export const plainOption = (name: string, type = 'string', fallback?: string): OptionInfo => ({
  name,
  type,
  fallback,
  isList: false,
  isWritten: false,
  isRequired: false,
  takes: '',
  help: '',
});
