import { expect, test } from 'vitest';
import { openEditor } from './harness';

test('a folder opens with its files, its outline and no problems', async () => {
  const editor = await openEditor({ copy: 'examples/level', open: 'crypt.yaml' });
  await editor.page.getByText(/^No problems/).waitFor();
  await editor.page.getByRole('treeitem', { name: 'Crypt', exact: true }).click();
  await editor.screenshot('shell');
  await editor.setText(`# A note.\n${await editor.text()}`);
  await editor.save();
  expect(editor.read('crypt.yaml')).toMatch(/^# A note/);
});
