export { default } from 'turnkeep/games/hexxagon/index.js';
