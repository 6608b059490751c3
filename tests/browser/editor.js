// Working the map editor.

import { button, see } from './tables.js';

/** Points on the editor's board, which is `size` units across and down. */
export async function penOn(page, size) {
  const box = await page.locator('.editor-canvas .bd-ground').boundingBox();
  const at = ([x, y]) => [box.x + (box.width * x) / size, box.y + (box.height * y) / size];
  return {
    at,
    tap: (...point) => page.mouse.click(...at(point)),
    async drag(from, ...through) {
      await page.mouse.move(...at(from));
      await page.mouse.down();
      for (const point of through) await page.mouse.move(...at(point));
      await page.mouse.up();
    },
  };
}

export const seeVerdict = (page, text) => see(page.locator('.editor-verdict'), text);

export async function chooseFile(page, label, name, content) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, label).click(),
  ]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}
