import { markup, type Content, type Markup } from './markup';
import { number } from './wording';

export interface Slice {
  /** The class that colours it. */
  tint: string;
  name: string;
  size: number;
}

export interface Bar {
  name: string;
  slices: Slice[];
  figure: string;
}

const sizeOf = (slices: Slice[]): number => slices.reduce((sum, { size }) => sum + size, 0);

export const share = (part: number, whole: number): string => `${whole > 0 ? Math.round((part / whole) * 100) : 0}%`;

export const dot = (tint: string): Markup => markup`<span class="dot ${tint}"></span>`;

const RADIUS = 42;
const ARC = `A${RADIUS},${RADIUS} 0 0 1`;

/** This share of the way round, clockwise from the top. */
function pointOnRing(turn: number): string {
  const angle = 2 * Math.PI * turn;
  return [Math.sin(angle), -Math.cos(angle)].map((reach) => (RADIUS * reach).toFixed(3)).join();
}

/** A ring, with its figures in a table beside it. */
export function ring(slices: Slice[], unit: string): Markup {
  const whole = sizeOf(slices);
  const arcs = slices.map(({ tint, size }, index) => {
    const at = (part: number): string => pointOnRing((sizeOf(slices.slice(0, index)) + part * size) / (whole || 1));
    // In two halves, since one arc cannot be a full circle.
    return markup`<path class="${tint}" d="M${at(0)} ${ARC} ${at(0.5)} ${ARC} ${at(1)}" />`;
  });
  const rows = slices.map(
    ({ tint, name, size }) =>
      markup`<tr><td>${dot(tint)}${name}</td><td class="amount">${number(size)}</td><td class="amount soft">${share(size, whole)}</td></tr>`,
  );
  return markup`<div class="ring">
    <svg viewBox="-50 -50 100 100" role="img" aria-label="${number(whole)} ${unit}">
      ${arcs}
      <text y="2" font-size="13" font-weight="700">${number(whole)}</text>
      <text y="13" font-size="7">${unit}</text>
    </svg>
    <table>${rows}</table>
  </div>`;
}

/** Stacked bars on one scale. */
export function bars(
  rows: Bar[],
  kind = '',
  longest = Math.max(1, ...rows.map(({ slices }) => sizeOf(slices))),
): Markup {
  const drawn = ({ tint, name, size }: Slice): Content =>
    size > 0 &&
    markup`<span class="${tint}" style="width: ${((size / longest) * 100).toFixed(2)}%" title="${name}"></span>`;
  const lines = rows.map(
    ({ name, slices, figure }) =>
      markup`<tr><td>${name}</td><td><div class="bar">${slices.map(drawn)}</div></td><td class="amount">${figure}</td></tr>`,
  );
  return markup`<table class="bars ${kind}">${lines}</table>`;
}
