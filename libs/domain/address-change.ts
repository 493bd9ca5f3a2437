import type { Address } from './order';
import { houseNumberOf, isRespelling, onSameStreet, splitUnits, withHouseNumber, withUnits, wordsOf } from './street';

/** The parts of an address that the customer wrote; the rest comes from the order. An empty `line2` removes the unit. */
export type AddressChange = Partial<Address> & {
  /** Given alone: "the number is 81, not 18". */
  houseNumber?: string;
  /** A firm at the new address. It goes on the recipient's line. */
  company?: string;
  /** What the customer said stays as it is: "same city and zip". */
  kept?: AddressPart[];
};

export type AddressPart = 'street' | 'city' | 'region' | 'postalCode' | 'country';

export type ChangedAddress = { address: Address } | { missing: AddressPart[] };

const POSTCODE_FORMS: [countries: string, form: RegExp][] = [
  ['US', /^\d{5}(?:-\d{4})?$/],
  ['DE FR ES MX IT', /^\d{5}$/],
  ['AT CH BE AU NZ', /^\d{4}$/],
  ['CN', /^\d{6}$/],
  ['JP', /^\d{3}-?\d{4}$/],
  ['NL', /^\d{4} ?[A-Z]{2}$/i],
  ['CA', /^[A-Z]\d[A-Z][ -]?\d[A-Z]\d$/i],
  ['GB', /^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$/i],
  ['IE', /^[A-Z]\d[\dW] ?[A-Z\d]{4}$/i],
];

/** True also for a country whose form we do not know. */
export function postcodeFits(postalCode: string, country: string): boolean {
  return POSTCODE_FORMS.find(([countries]) => countries.includes(country))?.[1].test(postalCode) ?? true;
}

const squeeze = (text: string): string => wordsOf(text).join('').replace(/市$/, '');
const withoutZipExtension = (code: string): string => code.replace(/^(\d{5})-\d{4}$/, '$1');

function differs(before: string | undefined, after: string | undefined): boolean {
  return before !== undefined && after !== undefined && squeeze(before) !== squeeze(after);
}

function postcodeDiffers(before: AddressChange, after: AddressChange): boolean {
  if (before.postalCode === undefined || after.postalCode === undefined) return false;
  return differs(withoutZipExtension(before.postalCode), withoutZipExtension(after.postalCode));
}

function isOtherTown(before: AddressChange, after: AddressChange): boolean {
  if (differs(before.country, after.country)) return true;
  if (!differs(before.city, after.city)) return false;
  return postcodeDiffers(before, after) || !isRespelling(squeeze(before.city ?? ''), squeeze(after.city ?? ''));
}

/** Whether the change names another street, rather than correcting this one. */
function leavesStreet(before: AddressChange, after: AddressChange): boolean {
  if (before.line1 === undefined || after.line1 === undefined) return false;
  if (!onSameStreet(before.line1, after.line1)) return true;
  const renumbered = houseNumberOf(before.line1) !== houseNumberOf(after.line1);
  return renumbered && (isOtherTown(before, after) || postcodeDiffers(before, after));
}

function changedLines(before: AddressChange, change: AddressChange): Pick<AddressChange, 'line1' | 'line2'> {
  let { line1, line2 } = before;
  if (change.line1 !== undefined) {
    const { units } = splitUnits(line1 ?? '');
    const ownUnits = change.line2 !== undefined || splitUnits(change.line1).units.length > 0;
    if (ownUnits || leavesStreet(before, change)) return { line1: change.line1, line2: change.line2 };
    line1 = [change.line1, ...units].join(/\p{sc=Han}/u.test(change.line1) ? '' : ', ');
  }
  if (change.houseNumber !== undefined && line1 !== undefined) line1 = withHouseNumber(line1, change.houseNumber);
  if (change.line2 !== undefined) ({ line1, line2 } = withUnits({ line1, line2 }, change.line2));
  return { line1, line2 };
}

export function withoutGaps<T extends object>(parts: T): T {
  const given = {} as T;
  for (const part in parts) if (parts[part] !== undefined) given[part] = parts[part];
  return given;
}

function missingParts(current: Address, change: AddressChange): AddressPart[] {
  const { line1, line2, houseNumber, city, region, postalCode, country, name, company, kept = [] } = change;
  const written = [line1, line2, houseNumber, city, region, postalCode, country, name, company];
  if (written.every((part) => part === undefined)) return ['street', 'city', 'postalCode'];

  const abroad = differs(current.country, country);
  const otherTown = isOtherTown(current, change);
  const otherStreet = leavesStreet(current, change);
  const samePostcode = postalCode !== undefined && !postcodeDiffers(current, change);
  const missing: AddressPart[] = [];
  if (line1 === undefined) {
    const moved = abroad || company !== undefined || (otherTown && !samePostcode && !kept.includes('street'));
    if (moved || (houseNumber !== undefined && !houseNumberOf(current.line1))) missing.push('street');
  }
  if (city === undefined && (abroad || (otherStreet && !samePostcode && !kept.includes('city')))) {
    if (abroad || postalCode !== undefined || !kept.includes('postalCode')) missing.push('city');
  }
  if (postalCode === undefined) {
    if (abroad || ((otherTown || otherStreet) && !kept.includes('postalCode'))) missing.push('postalCode');
    else if (otherTown && otherStreet) missing.push('postalCode');
  } else if (!postcodeFits(postalCode, country ?? current.country)) {
    missing.push(country === undefined && otherTown ? 'country' : 'postalCode');
  }
  return missing;
}

/** Keeps what the customer did not change, unless it belongs to the place that they left. */
export function applyAddressChange(current: Address, change: AddressChange): ChangedAddress {
  const missing = missingParts(current, change);
  if (missing.length > 0) return { missing };
  const { line1 = current.line1, line2 } = changedLines(current, change);
  const name = change.name ?? current.name;
  return {
    address: withoutGaps({
      name: change.company && !name.includes(change.company) ? `${name}, ${change.company}` : name,
      line1,
      line2: line2 || undefined,
      city: change.city ?? current.city,
      region: change.region ?? (isOtherTown(current, change) ? undefined : current.region),
      postalCode: change.postalCode ?? current.postalCode,
      country: change.country ?? current.country,
    }),
  };
}

export function isComplete({ line1, city, postalCode }: AddressChange): boolean {
  return line1 !== undefined && city !== undefined && postalCode !== undefined;
}

/** A later answer completes, corrects or replaces an earlier one. */
export function mergeAddressChanges(earlier: AddressChange, later: AddressChange): AddressChange {
  const otherTown = isOtherTown(earlier, later);
  const complete = isComplete(later);
  if (leavesStreet(earlier, later) && (complete || earlier.postalCode !== undefined || otherTown)) return later;

  const merged = { ...earlier, ...withoutGaps(later), ...changedLines(earlier, later) };
  // An address written out in full for the second time means just what it says.
  if (complete && isComplete(earlier)) Object.assign(merged, { line1: later.line1, line2: later.line2 });
  if (merged.line1 !== undefined) merged.houseNumber = undefined;
  if (earlier.kept && later.kept) merged.kept = [...new Set([...earlier.kept, ...later.kept])];
  if (differs(earlier.city, later.city) && otherTown) {
    merged.region = later.region;
    merged.postalCode = later.postalCode;
  }
  if (later.country === undefined && later.postalCode && !postcodeFits(later.postalCode, earlier.country ?? '??')) {
    merged.country = undefined;
  }
  return withoutGaps(merged);
}

/** Whether a parcel would reach the same person at the same door, however the address is spelled. */
export function sameAddress(a: Address, b: Address): boolean {
  return !differs(a.name, b.name) && describes(a, b) && sameLines(a, b) && !differs(a.postalCode, b.postalCode);
}

function sameLines(a: AddressChange, b: AddressChange): boolean {
  const [first, second] = [a, b].map(({ line1 = '', line2 = '' }) => {
    const { street, units } = splitUnits(line1);
    return `${wordsOf(street).join('')}|${wordsOf(`${units.join(' ')} ${line2}`)
      .sort()
      .join(' ')}`;
  });
  return first === second;
}

/** Whether the words only repeat the address, or some of it. */
export function describes(change: AddressChange, address: AddressChange): boolean {
  const towns = (['city', 'postalCode', 'country'] as const).every(
    (part) => change[part] === undefined || squeeze(change[part]) === squeeze(address[part] ?? change[part]),
  );
  if (!towns || (change.line1 !== undefined && address.line1 === undefined)) return false;
  if (change.line1 !== undefined && change.line2 !== undefined && differs(change.line1, address.line1)) {
    return sameLines(change, address);
  }
  return sameLines(changedLines(address, change), address);
}
