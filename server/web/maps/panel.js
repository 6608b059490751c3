// Beside the board: the tools, and the parameters of the brush or the selection.

import { colourOf, drawToken, specOf } from '../board/drawing.js';
import { h, svg, userText } from '../ui/dom.js';
import { checkbox, field, input, select } from '../ui/forms.js';
import { Brush, isUsable } from './tools.js';

/**
 * @typedef {import('../api/types.js').ElementSpec} ElementSpec
 * @typedef {import('../board/geometry.js').BoardElement} BoardElement
 * @typedef {import('../board/geometry.js').Place} Place
 * @typedef {import('./editor.js').Editor} Editor
 */

/**
 * @param {ElementSpec} spec
 * @param {Record<string, string>} [parameters]
 */
function token(spec, parameters) {
  const props = { class: 'editor-token', viewBox: '-17 -17 34 34', 'aria-hidden': true };
  return svg('svg', props, drawToken(spec, colourOf(spec, parameters)));
}

/** @param {Editor} editor */
export function toolButtons(editor) {
  return editor.tools
    .filter((tool) => isUsable(tool, editor.draft))
    .map((tool) =>
      h(
        'button',
        {
          class: 'editor-tool',
          'aria-pressed': tool === editor.tool,
          key: `tool-${tool.title}`,
          onclick: () => editor.choose(tool),
        },
        tool instanceof Brush
          ? token(tool.spec, tool.parameters)
          : svg(
              'svg',
              { class: 'icon editor-token', viewBox: '-3 -3 30 30', 'aria-hidden': true },
              svg('path', { d: tool.picture }),
            ),
        tool.title,
      ),
    );
}

/**
 * @param {ElementSpec} spec
 * @param {Record<string, string>} initial
 * @param {(values: Record<string, string>) => void} onChange An empty value is left out.
 * @param {string | null} [fixedKey] A parameter that cannot be changed.
 */
function parameterFields(spec, initial, onChange, fixedKey) {
  let values = initial;
  const fields = spec.parameters.map(({ key, title, type, choices = [], required, min, max }) => {
    const onchange = (/** @type {Event} */ { target }) => {
      const control = /** @type {HTMLInputElement} */ (target);
      const { [key]: _old, ...others } = values;
      const value = type === 'flag' ? control.checked && 'true' : control.value.trim();
      values = value ? { ...others, [key]: value } : others;
      onChange(values);
    };
    const props = { onchange, key: `${spec.type}-${key}` };
    const value = values[key] ?? '';
    if (type === 'flag') return checkbox(key, title, { ...props, checked: value === 'true' });
    if (type !== 'choice') {
      const kind = type === 'integer' ? { type: 'number', min, max } : { maxlength: 60 };
      return field(
        title,
        input(key, { ...props, ...kind, value, required, readonly: key === fixedKey }),
      );
    }
    /** @type {import('../ui/forms.js').Choices} */
    const options = choices.map((choice) => [choice.value, choice.title]);
    if (!choices.some((choice) => choice.value === value))
      options.unshift([value, value || 'None']);
    return field(title, select(key, options, value, props));
  });
  return fields.length > 0 && h('div', { class: 'editor-fields' }, fields);
}

/**
 * @param {Editor} editor
 * @param {Place} place
 * @param {string} type
 */
function elementFields(editor, place, type) {
  const spec = specOf(editor.specs, type);
  // Looked up anew, since the fields outlive an edit.
  const current = () =>
    /** @type {BoardElement} */ (editor.draft.elementsOn(place).find((it) => it.type === type));
  const onChange = (/** @type {Record<string, string>} */ values) =>
    editor.setParameters(place, current(), values);
  const fixedKey = editor.draft.now.typed && spec.regionKey;
  return [
    h(
      'h3',
      { class: 'editor-subject' },
      token(spec),
      spec.title,
      spec.hidden && h('span', { class: 'tag' }, 'Hidden from players'),
    ),
    parameterFields(spec, current().parameters ?? {}, onChange, fixedKey),
  ];
}

/**
 * @param {Editor} editor
 * @param {Brush} brush
 */
function regionFields(editor, brush) {
  const { selected } = editor;
  const element = brush.elementOn(selected);
  if (!selected || !element) return null;
  const name = element.parameters?.name ?? element.parameters?.[brush.spec.regionKey ?? ''] ?? '';
  const onchange = () => (brush.extendsRegion = !brush.extendsRegion);
  const props = { checked: brush.extendsRegion, onchange, key: 'extend' };
  return [
    elementFields(editor, selected, element.type)[1],
    checkbox('extend', ['Keep adding to ', userText(name)], props),
  ];
}

/** @param {Editor} editor */
export function inspector(editor) {
  const { tool, selected, draft } = editor;
  const hint = h('p', { class: 'hint' }, tool.hint);
  if (tool instanceof Brush) {
    const onChange = (/** @type {Record<string, string>} */ values) => {
      tool.parameters = values;
      editor.choose(tool);
    };
    return tool.spec.regionKey
      ? [regionFields(editor, tool), hint]
      : [parameterFields(tool.spec, tool.parameters, onChange), hint];
  }
  const elements = selected && !tool.stroke ? draft.elementsOn(selected) : [];
  if (selected && elements.length > 0) {
    return elements.map(({ type }) => elementFields(editor, selected, type));
  }
  const typedNote = 'This map was typed, so its shapes and neighbours are changed in the file.';
  return [hint, draft.now.typed && h('p', { class: 'hint' }, typedNote)];
}
