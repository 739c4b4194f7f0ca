// Wraps long lines under their own indentation, which in YAML is their meaning.
import { RangeSetBuilder, type Extension } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';

const MOST_COLUMNS = 16;

const hangings = Array.from({ length: MOST_COLUMNS + 1 }, (_, columns) =>
  Decoration.line({ attributes: { style: `--hang: ${columns + 2}ch` } }),
);

function hangingsOf({ state, viewport }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = state.doc.lineAt(at);
    builder.add(line.from, line.from, hangings[Math.min(/^ */.exec(line.text)![0].length, MOST_COLUMNS)]);
    at = line.to + 1;
  }
  return builder.finish();
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(hangingsOf)];
