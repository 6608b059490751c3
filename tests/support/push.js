// A browser's push subscription, at a push service on loopback. It decrypts with the library of
// RFC 8291's author, and checks each request as the real services do.

import assert from 'node:assert/strict';
import { createECDH, createPublicKey, randomBytes, verify } from 'node:crypto';
import ece from 'http_ece';
import { assertSchema } from './contract.js';

const DAY = 24 * 60 * 60;
const fromBase64url = (text) => Buffer.from(text, 'base64url');

/** The claims of a request's token, once its signature and its key are found right. */
export function readToken({ headers }, publicKey) {
  const [, header, claims, signature, key] =
    /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), k=([\w-]+)$/.exec(headers.authorization);
  assert.equal(key, publicKey);
  assert.deepEqual(JSON.parse(fromBase64url(header)), { typ: 'JWT', alg: 'ES256' });
  const point = fromBase64url(key);
  const [x, y] = [1, 33].map((at) => point.subarray(at, at + 32).toString('base64url'));
  const signer = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const options = { key: signer, dsaEncoding: 'ieee-p1363' };
  const signed = Buffer.from(`${header}.${claims}`);
  assert.ok(verify('sha256', signed, options, fromBase64url(signature)));
  return JSON.parse(fromBase64url(claims));
}

export class Device {
  #keys = createECDH('prime256v1');
  #auth = randomBytes(16);

  /** Its messages go to that path of the receiver. */
  constructor(receiver, pathname) {
    Object.assign(this, { receiver, pathname });
    this.#keys.generateKeys();
  }

  /** The body of POST /me/channels. */
  get subscription() {
    const p256dh = this.#keys.getPublicKey('base64url');
    const keys = { p256dh, auth: this.#auth.toString('base64url') };
    return { kind: 'push', target: this.receiver.url + this.pathname, keys };
  }

  async subscribe(player, fields) {
    this.server = player.server;
    this.publicKey = (await player.get('/session')).push.publicKey;
    this.channel = await player.post('/me/channels', { ...this.subscription, ...fields });
    return this;
  }

  /** The requests since the last call, each with its `claims` and its `message`. */
  takeRequests() {
    return this.receiver.take(this.pathname).map((request) => {
      const claims = readToken(request, this.publicKey);
      assert.equal(claims.aud, this.receiver.url);
      assert.ok(claims.exp <= (this.server.now || Date.now()) / 1000 + DAY);
      assert.match(claims.sub, /^https:\/\/./);
      assert.match(request.headers.ttl, /^[1-9]\d*$/);
      assert.equal(request.headers['content-encoding'], 'aes128gcm');
      const secrets = { version: 'aes128gcm', privateKey: this.#keys, authSecret: this.#auth };
      const message = JSON.parse(ece.decrypt(request.bytes, secrets));
      assertSchema('PushMessage', message);
      return { ...request, claims, message };
    });
  }

  /** The messages since the last call. */
  take() {
    return this.takeRequests().map(({ message }) => message);
  }

  /** Likewise, each as the sentences that a phone would show. */
  takeSentences() {
    return this.take().map(({ title, body }) => `${title}. ${body}`.trim());
  }
}
