import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';

/** Encrypts under a secret from the settings, so that the database or a backup alone opens nothing. */
export class Seal {
  private readonly key: Buffer;

  constructor(secret: string) {
    this.key = createHmac('sha256', secret).update('seal').digest();
  }

  close(text: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.key, nonce);
    const body = Buffer.concat([cipher.update(text), cipher.final()]);
    return [nonce, body, cipher.getAuthTag()].map((part) => part.toString('base64')).join('.');
  }

  open(sealed: string): string {
    const [nonce, body, tag] = sealed.split('.').map((part) => Buffer.from(part, 'base64'));
    const decipher = createDecipheriv(CIPHER, this.key, nonce!).setAuthTag(tag!);
    return Buffer.concat([decipher.update(body!), decipher.final()]).toString();
  }
}
