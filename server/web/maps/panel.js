// Beside the board: the tools, and the parameters of the brush or the selection.

import { colourOf, drawToken, specOf } from '../board/drawing.js';
import { h, svg, userText } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { checkbox, field, input, select } from '../ui/forms.js';
import { Brush, isUsable, withValue } from './tools.js';
/** @import { ElementSpec } from '../api/types.js' */
/** @import { BoardElement, Place } from '../board/geometry.js' */
/** @import { Child, Props } from '../ui/dom.js' */
/** @import { Choices } from '../ui/forms.js' */
/** @import { Editor } from './editor.js' */

/** @typedef {(name: string, value: string) => string | null} Setter Gives the reason, to refuse. */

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
 * @param {ElementSpec['parameters'][number]} parameter
 * @param {string} value
 * @param {Setter} set
 * @param {Props} [extra]
 */
function parameterField({ key, title, type, choices = [], required, min, max }, value, set, extra) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const flag = target.checked ? 'true' : '';
    const refusal = set(key, type === 'flag' ? flag : target.value.trim());
    if (!refusal) return;
    target.value = value;
    toast(refusal, 'error');
  };
  if (type === 'flag') return checkbox(key, title, { onchange, checked: value === 'true' });
  if (type !== 'choice') {
    const kind = type === 'integer' ? { type: 'number', min, max } : { maxlength: 60 };
    return field(title, input(key, { onchange, ...kind, value, required, ...extra }));
  }
  /** @type {Choices} */
  const options = choices.map((choice) => [choice.value, choice.title]);
  if (!choices.some((choice) => choice.value === value)) options.unshift([value, value || 'None']);
  return field(title, select(key, options, value, { onchange }));
}

/**
 * @param {string} key
 * @param {Child[]} fields
 */
function fieldGrid(key, fields) {
  return fields.length > 0 && h('div', { class: 'editor-fields', key }, fields);
}

/**
 * @param {Editor} editor
 * @param {Place} place
 * @param {BoardElement} element
 */
function elementFields(editor, place, { type, parameters = {} }) {
  const spec = specOf(editor.specs, type);
  const fixedKey = editor.draft.now.typed && spec.regionKey;
  /** @type {Setter} */
  const set = (name, value) => editor.setParameter(place, type, name, value);
  return fieldGrid(`element-${type}`, spec.parameters.map((it) =>
    parameterField(it, parameters[it.key] ?? '', set, { readonly: it.key === fixedKey })));
}

/**
 * @param {Editor} editor
 * @param {Brush} brush
 */
function brushFields(editor, brush) {
  /** @type {Setter} */
  const set = (name, value) => {
    brush.parameters = withValue(brush.parameters, name, value);
    editor.choose(brush);
    return null;
  };
  const { type, parameters } = brush.spec;
  return fieldGrid(`brush-${type}`,
    parameters.map((it) => parameterField(it, brush.parameters[it.key] ?? '', set)));
}

/** @param {ElementSpec} spec */
function subject(spec) {
  return h('h3', { class: 'editor-subject', key: `subject-${spec.type}` },
    token(spec),
    spec.title,
    spec.hidden && h('span', { class: 'tag' }, 'Hidden from players'));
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
  const props = { checked: brush.extendsRegion, onchange };
  return [
    elementFields(editor, selected, element),
    checkbox('extend', ['Keep adding to ', userText(name)], props),
  ];
}

/** @param {Editor} editor */
export function inspector(editor) {
  const { tool, selected, draft } = editor;
  const hint = h('p', { class: 'hint' }, tool.hint);
  if (tool instanceof Brush) {
    return [(tool.spec.regionKey ? regionFields : brushFields)(editor, tool), hint];
  }
  const elements = selected && !tool.stroke ? draft.elementsOn(selected) : [];
  if (selected && elements.length > 0) {
    return elements.map((element) => [
      subject(specOf(editor.specs, element.type)),
      elementFields(editor, selected, element),
    ]);
  }
  const typedNote = 'This map was typed, so its shapes and neighbours are changed in the file.';
  return [hint, draft.now.typed && h('p', { class: 'hint' }, typedNote)];
}
