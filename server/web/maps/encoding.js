// Asking which encoding a file is in, with a preview of the lines that the answer changes.

import { h } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { field, form, select } from '../ui/forms.js';
import { patch } from '../ui/patch.js';

const PREVIEW_LINES = 5;
const PREVIEW_LINE_LENGTH = 200;

/** @type {[label: string, title: string][]} */
const ENCODINGS = [
  ['windows-1252', 'Western European (Windows-1252)'],
  ['macintosh', 'Western European (Mac)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['iso-8859-2', 'Central European (ISO 8859-2)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['koi8-r', 'Cyrillic (KOI8-R)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['windows-1258', 'Vietnamese (Windows-1258)'],
  ['windows-874', 'Thai (Windows-874)'],
  ['gb18030', 'Simplified Chinese (GB 18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['utf-16le', 'Unicode (UTF-16 LE)'],
  ['utf-16be', 'Unicode (UTF-16 BE)'],
];

/** @param {string} text */
const linesOf = (text) =>
  text.split(/\r\n?|\n/).map((line, index) => ({ line, number: index + 1 }));

/** A byte with no meaning is decoded as U+FFFD. @param {string} text */
const isGarbled = (text) => text.includes('\uFFFD') || text.includes('\0');

/** The numbers of the lines that are not UTF-8. @param {ArrayBuffer} bytes */
function faultyLines(bytes) {
  const lines = linesOf(new TextDecoder().decode(bytes));
  return new Set(lines.filter(({ line }) => isGarbled(line)).map(({ number }) => number));
}

/**
 * The garbled lines if there are any, and else those that are not plain ASCII. The first faulty
 * one is among them, however far down it is.
 * @param {string} text
 * @param {Set<number>} faulty
 */
function tellingLines(text, faulty) {
  const lines = linesOf(text);
  const isTelling = isGarbled(text)
    ? isGarbled
    : (/** @type {string} */ line) => /\P{ASCII}/u.test(line);
  const telling = lines.filter(({ line }) => isTelling(line));
  const shown = (telling.length > 0 ? telling : lines).slice(0, PREVIEW_LINES);
  const firstFaulty = telling.find(({ number }) => faulty.has(number));
  return firstFaulty && !shown.includes(firstFaulty) ? [...shown, firstFaulty] : shown;
}

/**
 * @param {string} text
 * @param {Set<number>} faulty
 */
function preview(text, faulty) {
  return h('ol', { class: 'file-preview', 'aria-label': 'Preview' },
    tellingLines(text, faulty).map(({ line, number }) =>
      h('li', null,
        h('b', null, `Line ${number}`),
        h('span', { dir: 'auto' }, line.slice(0, PREVIEW_LINE_LENGTH)),
        faulty.has(number) && h('em', null, 'Not UTF-8'))));
}

/**
 * @param {File} file
 * @returns {Promise<string | null>} The text that was previewed, or null if the sheet is closed.
 */
export async function askForEncoding(file) {
  const bytes = await file.arrayBuffer();
  const notUtf8 = faultyLines(bytes);
  const body = h('div');
  return new Promise((resolve) => {
    /** @param {string} encoding */
    function draw(encoding) {
      const text = new TextDecoder(encoding).decode(bytes);
      const disabled = isGarbled(text);
      const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
        draw(target.value);
      const accept = () => {
        resolve(text);
        sheet.close();
      };
      const fields = [
        h('p', null,
          'This file is not in UTF-8. Choose the encoding in which its names look right.'),
        field('Encoding', select('encoding', ENCODINGS, encoding, { onchange })),
        // In UTF-16, the lines end at other bytes.
        preview(text, encoding.startsWith('utf-16') ? new Set() : notUtf8),
        h('p', { class: 'hint', role: 'status' }, disabled
          ? 'The file is not in this encoding. Try another.'
          : 'If none looks right, mend the lines that are not UTF-8, and save the file as UTF-8.'),
      ];
      const confirm = h('button', { class: 'button primary', disabled }, 'These look right');
      patch(body, form(accept, fields, confirm));
    }
    draw(ENCODINGS[0][0]);
    const sheet = openSheet('Which encoding?', body);
    sheet.addEventListener('close', () => resolve(null));
  });
}
