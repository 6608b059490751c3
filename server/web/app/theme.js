import { segmented } from '../ui/forms.js';
import { remember } from './preferences.js';

export function themePicker() {
  const { dataset } = document.documentElement;
  const themes = { auto: 'As device', light: 'Light', dark: 'Dark' };
  return segmented('Theme', Object.entries(themes), dataset.theme ?? 'auto', (theme) => {
    dataset.theme = theme;
    remember('theme', theme);
  });
}
