// Run from the top folder, as scripts/lint does: the paths below start there.
import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const layout = stylistic.configs.customize({
  indent: 2,
  quotes: 'single',
  semi: true,
  arrowParens: true,
  braceStyle: '1tbs',
  quoteProps: 'as-needed',
  jsx: false,
});

const client = ['server/web/**', '**/games/*/web/**'];

export default [
  { ignores: ['build*/', '**/node_modules/'] },
  js.configs.recommended,
  layout,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      'array-callback-return': 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 500],
      'no-duplicate-imports': 'error',
      'no-else-return': 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-self-compare': 'error',
      'no-template-curly-in-string': 'error',
      'no-throw-literal': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'object-shorthand': 'error',
      'prefer-const': 'error',
      '@stylistic/max-len': ['error', { code: 100, ignoreUrls: true, ignoreRegExpLiterals: true }],
      '@stylistic/multiline-ternary': 'off',
      '@stylistic/operator-linebreak': 'off',
      '@stylistic/quotes': ['error', 'single', { avoidEscape: true }],
    },
  },
  {
    files: client,
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Build elements, so that what people type stays text.',
        })),
        ...['getReader', 'pipeThrough'].map((property) => ({
          property,
          message: 'WebKit holds back the end of a streamed reply. Use api/stream.js.',
        })),
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ImportExpression > Literal',
          message: 'This would split the bundle. Import it at the top, or use loadPart.',
        },
        {
          selector: 'Literal[value=/^.assets\\W/], TemplateElement[value.raw=/^.assets\\W/]',
          message: 'A file is named by its content. Use assetAddress.',
        },
      ],
    },
  },
  {
    files: client,
    ignores: ['server/web/sw.js'],
    languageOptions: { globals: globals.browser },
  },
  { files: ['server/web/sw.js'], languageOptions: { globals: globals.serviceworker } },
  { ignores: client, languageOptions: { globals: globals.nodeBuiltin } },
  // Functions given to page.evaluate run in the page.
  { files: ['**/tests/browser/**'], languageOptions: { globals: globals.browser } },
];
