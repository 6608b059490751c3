// The game's own part of the new-table form, drawn from what its ruleset declares.

import { field, input, select } from '../ui/forms.js';
/** @import { OfferedOption as Option } from '../maps/own-maps.js' */

/** @typedef {Record<string, string>} Entered What has been typed or chosen, by each field's key. */

/**
 * An option that has a choice for each seat becomes one option for each.
 * @param {Option} option
 * @returns {Option[]}
 */
function fieldsOf(option) {
  const { key, title, description, default: usual } = option;
  if (!Array.isArray(usual)) return [option];
  return usual.map((chosen, seat) => ({
    ...option,
    key: `${key}.${seat}`,
    title: `${title}: seat ${seat + 1}`,
    description: seat === usual.length - 1 && description,
    default: chosen,
  }));
}

/**
 * @param {Option} option
 * @param {Entered} entered
 */
export function optionValue({ key, choices, default: usual }, entered) {
  const isOffered = choices?.some(({ value }) => value === entered[key]) ?? key in entered;
  return isOffered ? entered[key] : String(usual);
}

/**
 * @param {Option[]} options
 * @param {Entered} entered
 * @param {(key: string, value: string) => void} onChange
 */
export function optionFields(options, entered, onChange) {
  return options.flatMap(fieldsOf).map((option) => {
    const { key, title, description, type, choices, min, max, step, maxLength } = option;
    const name = `options.${key}`;
    const value = optionValue(option, entered);
    const change = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      onChange(key, target.value);
    const typed =
      type === 'text'
        ? { maxlength: maxLength, required: false, autocapitalize: 'off', spellcheck: 'false' }
        : { type: 'number', min, max, step };
    const control = choices
      ? select(name, choices.map((each) => [each.value, each.title]), value, { onchange: change })
      : input(name, { ...typed, value, oninput: change });
    return field(title, control, description);
  });
}

/**
 * @param {Option[]} options
 * @param {Entered} entered
 */
export function optionsRequest(options, entered) {
  return Object.fromEntries(
    options.map((option) => {
      const values = fieldsOf(option).map((each) => optionValue(each, entered));
      if (Array.isArray(option.default)) return [option.key, values];
      return [option.key, option.type === 'integer' ? Number(values[0]) : values[0]];
    }),
  );
}
