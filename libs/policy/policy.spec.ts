import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROUTES } from '../domain/request';
import { loadPolicy } from './policy';

const folder = mkdtempSync(join(tmpdir(), 'policy-'));
const file = join(folder, 'policy.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

function load(yaml: string | Buffer, dailyPayoutMultiple?: number) {
  writeFileSync(file, yaml);
  return loadPolicy(file, dailyPayoutMultiple);
}

describe('the policy file', () => {
  it.each([
    ['old Mac line ends', '# Ours\rdays:\r  returns: 60\r'],
    ['a byte-order mark', '\ufeffdays:\r\n  returns: 60\r\n'],
    ['a no-break space', 'days:\n  returns:\u00a060'],
    ['an empty section', 'limits:\n#  largeMultiple: 2\ndays:\n  returns: 60'],
  ])('is read with %s', (_, yaml) => {
    expect(load(yaml).days.returns).toBe(60);
  });

  it('is refused in another encoding, which the error names', () => {
    expect(() => load(Buffer.from('replies: { signature: Zoë }', 'latin1'))).toThrow('utf-8');
  });

  it('is not needed: the defaults are the documented ones', () => {
    expect(loadPolicy(undefined)).toEqual({
      version: 'defaults',
      timeZone: 'UTC',
      modes: { ...Object.fromEntries(ROUTES.map((route) => [route, 'automatic'])), liveHelpDesks: [] },
      routing: { sampleShare: 0.02 },
      limits: {
        small: { USD: 10_000, EUR: 10_000, GBP: 10_000, CNY: 70_000, JPY: 15_000 },
        largeMultiple: 5,
        dailyPayoutMultiple: 100,
      },
      days: { returns: 30, claims: 30, recentClaim: 90, staleScan: 7, replacementUnderWay: 2 },
      deadlines: { workMinutes: 30, customerHours: 168, approvalHours: 72 },
      replies: { perTicket: 10, perSenderPerHour: 30 },
    });
    expect(load('# nothing yet\n')).toEqual({ ...loadPolicy(undefined), version: expect.stringMatching(/^file-/) });
  });

  it.each([
    ['a byte-order mark and Windows line ends', '\ufeff# Ours\r\n\r\nmodes:\r\n  claim: approve_all\r\n'],
    ['UTF-16', Buffer.from('\ufeffmodes:\n  claim: approve_all\n', 'utf16le')],
    ['a mode in capitals and with a hyphen', 'modes: { claim: Approve-All }'],
    ['a mode with a space', 'modes:\n  claim: approve all'],
  ])('is read with %s', (_, yaml) => {
    expect(load(yaml).modes.claim).toBe('approve_all');
  });

  it('keeps the defaults of what it leaves out', () => {
    expect(load('days: { returns: 14 }').days).toMatchObject({ returns: 14, claims: 30 });
  });

  it('replaces the small limits as a whole, and holds them in minor units', () => {
    expect(load('limits: { small: { usd: 19.99, JPY: 500, KWD: 30.125, HUF: 4 } }').limits.small).toEqual({
      USD: 1999,
      JPY: 500,
      KWD: 30_125,
      HUF: 400,
    });
  });

  it('yields to DAILY_PAYOUT_MULTIPLE, even at zero, for that load only', () => {
    expect(load('limits: { dailyPayoutMultiple: 7 }', 0).limits.dailyPayoutMultiple).toBe(0);
    loadPolicy(undefined, 3);
    expect(loadPolicy(undefined).limits.dailyPayoutMultiple).toBe(100);
  });

  it.each([
    ['days: { retruns: 14 }', /retruns/],
    ['modes:\n  refund:', /modes\.refund/],
    ['limit: {}', /"limit"/],
    ['days: { returns: -1 }', /days\.returns/],
    ['days: { claims: 1.5 }', /days\.claims/],
    ['days: { staleScan: 0 }', /days\.staleScan/],
    ['limits: { small: { DOLLARS: 5 } }', /ISO 4217[^]*limits\.small\.DOLLARS/],
    ['limits: { small: { USD: lots } }', /limits\.small\.USD/],
    ['limits: { small: { USD: .inf } }', /limits\.small\.USD/],
    ['limits: { largeMultiple: 0.5 }', /limits\.largeMultiple/],
    ['deadlines: { approvalHours: 0 }', /deadlines\.approvalHours/],
    ['timeZone: Mars/Olympus', /IANA time zone/],
    ['replies: { templates: { en: { cancelled: "{{total}}" } } }', /unknown placeholder "total"/],
    ['days: [1', /line 1/],
    ['days: {}\ndays: {}', /unique/],
  ])('is refused, with the cause named: %j', (yaml, cause) => {
    expect(() => load(yaml)).toThrow(`POLICY_FILE ${file} cannot be used`);
    expect(() => load(yaml)).toThrow(cause);
  });

  it('is never replaced by the defaults when it is missing', () => {
    expect(() => loadPolicy(join(folder, 'absent.yaml'))).toThrow(/absent\.yaml cannot be used:\nENOENT/);
  });
});
