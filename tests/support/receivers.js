// What notices are sent to: an HTTP server and an SMTP server, both on loopback.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer, text as readText } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { assertSchema } from './contract.js';
import { PASSWORD } from './server.js';

export const SITE = 'https://games.example.org';
/** The settings with which a server can reach a receiver. */
export const REACH_LOOPBACK = {
  TURNKEEP_NOTICES_ALLOW_PRIVATE_ADDRESSES: 'on',
  TURNKEEP_SERVER_PUBLIC_URL: SITE,
};

/** The paths of a self-signed certificate for 127.0.0.1, and of its key. */
export function makeCertificate() {
  const folder = mkdtempSync(path.join(tmpdir(), 'turnkeep-tls-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => path.join(folder, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test';
  const args = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', cert, '-keyout', key];
  execFileSync('openssl', [...request.split(' '), ...args], { stdio: 'pipe' });
  return { folder, cert, key };
}

class Receiver extends EventEmitter {
  #requests = [];
  connections = 0;
  /** For a path, a function that is given the response. Other paths get 204. */
  answers = {};

  async handle(request, response) {
    const [pathname, query] = request.url.split('?');
    const bytes = await buffer(request);
    const text = bytes.toString();
    const { method, headers } = request;
    const body = headers['content-type'] === 'application/json' ? JSON.parse(text) : undefined;
    this.#requests.push({ pathname, query, method, headers, bytes, text, body });
    if (this.answers[pathname]) this.answers[pathname](response);
    else response.writeHead(204).end();
    this.emit(pathname);
  }

  answer(pathname, status, headers) {
    this.answers[pathname] = (response) => response.writeHead(status, headers).end('Some reason.');
  }

  /** Gives the player a channel that leads here. */
  listen(player, pathname, fields) {
    return player.post('/me/channels', { kind: 'webhook', target: this.url + pathname, ...fields });
  }

  /** The requests to a path since the last call. */
  take(pathname) {
    const taken = this.#requests.filter((request) => request.pathname === pathname);
    this.#requests = this.#requests.filter((request) => !taken.includes(request));
    return taken;
  }

  /** Likewise, but the notices in the requests of a `webhook` channel. */
  takeNotices(pathname) {
    return this.take(pathname).flatMap(({ body }) => {
      assertSchema('WebhookMessage', body);
      return body.data.notices;
    });
  }
}

/** An HTTP server for one test, or with a certificate an HTTPS one. */
export async function receiverFor(test, certificate) {
  const receiver = new Receiver();
  const read = (part) => readFileSync(certificate[part]);
  const server = certificate
    ? https.createServer({ cert: read('cert'), key: read('key') })
    : http.createServer();
  server.on('request', (request, response) => receiver.handle(request, response));
  server.on('connection', () => receiver.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  receiver.url = `${certificate ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  test.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return receiver;
}

/** See mail_server.py. `env` has the settings for its STARTTLS port, which wants a log-in. */
export async function startMailServer() {
  const { folder, cert, key } = makeCertificate();
  const mailbox = path.join(folder, 'mailbox');
  writeFileSync(mailbox, '');
  const script = fileURLToPath(new URL('mail_server.py', import.meta.url));
  // The system's own Python, which is the one that its packages are for.
  const child = spawn('/usr/bin/python3', [script, cert, key, mailbox]);
  const log = readText(child.stderr);
  const exited = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  if (!Buffer.isBuffer(line)) assert.fail(`The mail server did not start: ${await log}`);
  const ports = JSON.parse(line);
  let seen = 0;
  return {
    ports,
    env: {
      ...REACH_LOOPBACK,
      TURNKEEP_SMTP_URL: `smtp://127.0.0.1:${ports.starttls}`,
      TURNKEEP_SMTP_FROM: 'turnkeep@example.org',
      TURNKEEP_SMTP_USER: 'turnkeep',
      TURNKEEP_SMTP_PASSWORD: 'mail password',
      TURNKEEP_NOTICES_CA_FILE: cert,
    },
    /** The mails since the last call: {from, to, tls, headers, text, raw}. */
    take() {
      const mails = readFileSync(mailbox, 'utf8').split('\n').slice(seen, -1);
      seen += mails.length;
      return mails.map((mail) => JSON.parse(mail));
    },
    nextSlowMail: () => once(child.stdout, 'data'),
    stop() {
      child.kill();
      return exited;
    },
  };
}

/** The token in a mail's link to a page, such as "verify". */
export function tokenIn(mail, page) {
  const [, token] = new RegExp(`/${page}\\?token=(\\w+)$`, 'm').exec(mail.text) ?? [];
  assert.ok(token, `No link to /${page} in: ${mail.text}`);
  return token;
}

export function askForMail(player, target) {
  return player.post('/me/channels', { kind: 'email', target, currentPassword: PASSWORD });
}

/** Gives the player a verified address. Needs the fake clock. */
export async function addAddress(player, mailServer, target) {
  const channel = await askForMail(player, target);
  await player.server.settle();
  const token = tokenIn(mailServer.take().at(-1), 'verify');
  await player.server.anonymous.post('/email/verify', { token });
  return channel;
}
