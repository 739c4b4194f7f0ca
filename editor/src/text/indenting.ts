// A new line after a key that has no value yet starts one step further in than that key.
import { indentService } from '@codemirror/language';

/** What comes before the key, the key, and an anchor or a comment. */
const OPEN_KEY = /^((?: |- )*)(?:"[^"]*"|'[^']*'|[^\s"'#{[][^#{[]*):(?: +&\S+)?(?: +#.*| *)$/;

export const indenting = indentService.of((context, at) => {
  const open = context.simulatedBreak === at ? OPEN_KEY.exec(context.lineAt(at, -1).text) : null;
  return open ? open[1].length + context.unit : undefined;
});
