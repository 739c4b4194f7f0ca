// Has `gaskit run` write a report, opens it, and finds things on its canvases.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import type { ReportViews } from '../../src/report/page/views.js';
import { BUILD, makeFolder, newPage, ROOT, type EditorOptions } from './harness';

declare global {
  const views: ReportViews;
  function drawPending(): void;
}

export type Point = [x: number, y: number];

export function run(args: string[], status = 0): void {
  const ran = spawnSync(join(BUILD, 'gaskit'), ['run', '--quiet', ...args], { encoding: 'utf8' });
  expect(ran.status, ran.stderr).toBe(status);
}

interface ReportOptions extends Pick<EditorOptions, 'viewport'> {
  /** What to call the content's file. */
  name?: string;
  args?: string[];
  status?: number;
}

/** `content` is the text of a file, or the path of an example. */
export async function openReport(content: string, { name = 'play.yaml', args = [], status, viewport }: ReportOptions = {}) {
  const isExample = content.startsWith('examples/');
  const { folder } = makeFolder({ files: isExample ? {} : { [name]: content } });
  const path = join(folder, 'report.html');
  run([isExample ? resolve(ROOT, content) : join(folder, name), '--report', path, ...args], status);
  const page = await newPage({ viewport });
  const address = pathToFileURL(path).href;
  const requests = new Set<string>();
  page.on('request', (request) => requests.add(request.url()));
  onTestFinished(() => expect([...requests].filter((url) => url !== 'data:,')).toEqual([address]));
  await page.goto(address);

  const frame = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const settled =
    <Args extends unknown[]>(act: (...args: Args) => Promise<unknown>) =>
    async (...args: Args) => {
      await act(...args);
      await frame();
    };
  await frame();
  return {
    page,
    path,
    frame,
    /** With one space between words. */
    text: async (selector: string) => (await page.locator(selector).innerText()).split(/\s+/).join(' ').trim(),
    point: settled((at: Point) => page.mouse.move(...at)),
    click: settled((at: Point) => page.mouse.click(...at)),
    choose: settled((selector: string, hasText?: string) => page.locator(selector, { hasText }).first().click()),
    press: settled((key: string) => page.keyboard.press(key)),
    type: settled((selector: string, text: string) => page.locator(selector).fill(text)),
    wheel: settled(async (at: Point, by: number) => {
      await page.mouse.move(...at);
      await page.mouse.wheel(0, by);
    }),
    drag: settled(async (from: Point, across: number, down: number) => {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(from[0] + across, from[1] + down);
      await page.mouse.up();
    }),
    rows: () => page.evaluate(() => views.lanes.rows.map((row) => (row.track ?? row.lane).name)),
    span: () => page.evaluate(() => [views.view.from, views.view.to] as Point),
    /** Where a row is at a time. With no track, the lane's heading. */
    spot: (lane: string, track: string, time: number) =>
      page.evaluate(
        ({ lane, track, time }): Point => {
          const { rows, chart, scroller } = views.lanes;
          const row = rows.find((each) => each.lane.name === lane && (each.track?.name ?? '') === track)!;
          return [views.view.pixelOf({ time, order: 0 }), chart.getBoundingClientRect().y + row.top + 9 - scroller.scrollTop];
        },
        { lane, track, time },
      ),
    onMap: (position: number[]) =>
      page.evaluate((position): Point => {
        const [x, y] = views.map.atlas.pixelAt(position) as Point;
        const box = views.map.canvas.getBoundingClientRect();
        return [box.x + x, box.y + y];
      }, position),
    /** Which of the style sheet's colours a canvas has there, however faintly, or ''. */
    colourAt: (at: Point, names: string[]) =>
      page.evaluate(
        ({ at: [x, y], names }) => {
          const canvas = views.root.elementFromPoint(x, y) as HTMLCanvasElement;
          const box = canvas.getBoundingClientRect();
          const pixel = canvas.getContext('2d')!.getImageData(x - box.x, y - box.y, 1, 1).data;
          const isLike = (colour: string) =>
            [0, 1, 2].every((part) => Math.abs(parseInt(colour.slice(1 + 2 * part, 3 + 2 * part), 16) - pixel[part]!) < 16);
          return names.find((name) => pixel[3] && isLike(getComputedStyle(canvas).getPropertyValue(`--${name}`))) ?? '';
        },
        { at, names },
      ),
    seek: settled((time: number) =>
      page.evaluate((time) => views.view.seek({ time, order: views.view.model.entries.filter((entry) => entry.time <= time).length }), time),
    ),
    screenshot: (name: string) => page.screenshot({ path: join(BUILD, 'editor/shots', `report-${name}.png`) }),
  };
}

export type Report = Awaited<ReturnType<typeof openReport>>;
