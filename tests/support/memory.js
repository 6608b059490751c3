import { readFileSync } from 'node:fs';

/** A process's resident memory in MB: now, or with 'VmHWM' at the most. */
export function memoryOf(pid, field = 'VmRSS') {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) / 1024;
}
