export { default } from '../hexxagon/index.js';
