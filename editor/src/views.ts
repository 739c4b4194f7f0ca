// The report's views, for the editor's panels. They live in src/report/page, where a report takes them from too.
import { styledRoot } from '../../src/report/page/parts.js';
import style from '../../src/report/page/views.css?raw';

export { ActorCard } from '../../src/report/page/card.js';
export { explanationOf } from '../../src/report/page/explanation.js';
export { LineList } from '../../src/report/page/lines.js';
export { MapView } from '../../src/report/page/map.js';
export type { Data, Entry } from '../../src/report/page/model.js';
export { countReached } from '../../src/report/page/moments.js';
export type { Viewpoint } from '../../src/report/page/viewpoint.js';
export { ReportViews } from '../../src/report/page/views.js';
export { countText, numberText, searchFor, timeText } from '../../src/report/page/words.js';
export { style };

/** An empty shadow root with the views' style, for single views. */
export function viewsRoot(host: HTMLElement): ShadowRoot {
  return styledRoot(host, style);
}
