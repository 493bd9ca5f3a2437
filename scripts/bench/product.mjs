// Runs what `npm start` runs, and reads what it costs from /proc.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { SHOP_SETTINGS } from './shop.mjs';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const { scripts } = JSON.parse(readFileSync(`${cwd}/package.json`, 'utf8'));
const MS_PER_TICK = 10;
const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

export async function startProduct(settings) {
  const started = performance.now();
  const env = { PATH: process.env.PATH, PORT: '0', LOG_LEVEL: 'error', ...SHOP_SETTINGS, ...settings };
  const child = spawn(scripts.start, { shell: true, cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  running.add(child);
  const url = await new Promise((ready, fail) => {
    child.on('exit', () => fail(new Error('triage start ended')));
    createInterface(child.stdout).on('line', (line) => line.includes('is ready at') && ready(line.split(' ').at(-1)));
  });
  const proc = (name) => readFileSync(`/proc/${child.pid}/${name}`, 'utf8');
  return {
    url,
    startSeconds: Number(((performance.now() - started) / 1000).toFixed(1)),
    megabytes: () => Math.round(/VmRSS:\s+(\d+)/.exec(proc('status'))[1] / 1024),
    cpuMs() {
      const [user, system] = proc('stat').split(') ')[1].split(' ').slice(11, 13);
      return (Number(user) + Number(system)) * MS_PER_TICK;
    },
    stop: () => (child.kill(), once(child, 'exit')),
  };
}
