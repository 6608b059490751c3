// A plain script, so that the chosen theme applies before anything is drawn.

try {
  document.documentElement.dataset.theme = localStorage.getItem('turnkeep.theme') ?? 'auto';
} catch {
  // Storage is blocked, and the device's theme applies.
}
