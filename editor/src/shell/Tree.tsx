// A list with groups that fold. It is one stop for Tab: the arrow keys, or a letter, move in it.
import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Icon } from './Icon';

export interface Item {
  id: string;
  label: string;
  after?: ReactNode;
  children?: Item[];
  choose?: () => void;
}

interface Row extends Item {
  depth: number;
  parent?: Row;
  open?: boolean;
}

interface Props {
  label: string;
  items: Item[];
  chosen: string | null;
  /** Whether a group starts open. One that holds the chosen item does anyway. */
  startsOpen: boolean;
}

function holds(item: Item, id: string | null): boolean {
  return item.children?.some((child) => child.id === id || holds(child, id)) ?? false;
}

export function Tree({ label, items, chosen, startsOpen }: Props) {
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursor, setCursor] = useState(chosen);
  const prefix = useId();

  function rowsOf(item: Item, parent?: Row): Row[] {
    const open = item.children && (folds.get(item.id) ?? (startsOpen || holds(item, chosen)));
    const row = { ...item, depth: parent ? parent.depth + 1 : 0, parent, open };
    return [row, ...(open ? item.children!.flatMap((child) => rowsOf(child, row)) : [])];
  }
  const rows = items.flatMap((item) => rowsOf(item));
  const at = Math.max(rows.findIndex((row) => row.id === cursor), 0);

  useEffect(() => setCursor((old) => chosen ?? old), [chosen]);
  useEffect(() => {
    document.getElementById(prefix + at)?.scrollIntoView({ block: 'nearest' });
  }, [prefix, at]);

  function choose(row: Row) {
    setCursor(row.id);
    if (row.children) setFolds(new Map(folds).set(row.id, !row.open));
    row.choose?.();
  }

  function rowFor(key: string): Row | undefined {
    const moves: Record<string, Row | undefined> = {
      ArrowUp: rows[at - 1],
      ArrowDown: rows[at + 1],
      ArrowLeft: rows[at].parent,
      ArrowRight: rows[at].open ? rows[at + 1] : undefined,
      Home: rows[0],
      End: rows.at(-1),
    };
    const after = [...rows.slice(at + 1), ...rows];
    return key.length > 1 ? moves[key] : after.find((row) => row.label.toLowerCase().startsWith(key.toLowerCase()));
  }

  function press(event: KeyboardEvent) {
    const row = rows[at];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const foldKey = row.open ? 'ArrowLeft' : 'ArrowRight';
    const next = rowFor(event.key);
    if (event.key === 'Enter' || event.key === ' ' || (row.children && event.key === foldKey)) choose(row);
    else if (next) setCursor(next.id);
    else return;
    event.preventDefault();
  }

  return (
    <div className="tree" role="tree" aria-label={label} tabIndex={0} aria-activedescendant={prefix + at} onKeyDown={press}>
      {rows.map((row, i) => (
        <div
          key={row.id}
          id={prefix + i}
          role="treeitem"
          className={i === at ? 'at' : undefined}
          aria-label={row.label}
          aria-level={row.depth + 1}
          aria-expanded={row.open}
          aria-selected={row.id === chosen}
          style={{ paddingLeft: 6 + 12 * row.depth + (row.children ? 0 : 18) }}
          onClick={() => choose(row)}
        >
          {row.children && <Icon name="chevron" />}
          <span className="tree-label" title={row.label}>
            {row.label}
          </span>
          {row.after}
        </div>
      ))}
    </div>
  );
}
