import { FLOW_ROUTES, type Route } from '../domain/request';
import { columnKey } from './columns';
import { isObject } from './json-records';

const ANY_OTHER = '*';

const USUAL_NAMES: Record<Route, string[]> = {
  tracking: ['wismo', 'where is my order', 'order status', 'shipping status', 'delivery status'],
  refund: ['refunds', 'return', 'returns'],
  address: ['address change', 'change address'],
  cancel: ['cancellation', 'cancel order', 'order cancellation'],
  claim: ['claims', 'damaged', 'damaged item', 'wrong item', 'missing item'],
  agent: ['other'],
};

export interface Labelling {
  routes: Route[];
  /** The row's labels, when none of them names a route. */
  unknown: string[];
}

const labelKey = (label: string): string => (label.trim() === ANY_OTHER ? ANY_OTHER : columnKey(label));

/** What a shop's labels and tags mean. */
export class Labels {
  private readonly routes: Map<string, Route>;

  constructor(pairs: string[] = []) {
    const usual = Object.entries(USUAL_NAMES) as [Route, string[]][];
    const known = new Map(usual.flatMap(([route, names]) => [route, ...names].map((name) => [labelKey(name), route])));
    this.routes = new Map(known);
    for (const pair of pairs) {
      const at = pair.lastIndexOf('=');
      const route = at > 0 ? known.get(labelKey(pair.slice(at + 1))) : undefined;
      if (!route)
        throw new Error(`--map "${pair}" must be LABEL=ROUTE, with one of: ${FLOW_ROUTES.join(', ')}, other.`);
      this.routes.set(labelKey(pair.slice(0, at)), route);
    }
  }

  /** From the first cell that names a route. Tags such as "vip" may stand beside the one that does. */
  read(cells: unknown[]): Labelling {
    const lists = cells.map((cell) => this.labelsIn(cell));
    const labels = lists.find((list) => list.some(this.isKnown)) ?? lists[0] ?? [];
    const named = labels.flatMap((label) => this.routes.get(labelKey(label)) ?? []);
    const rest = this.routes.get(ANY_OTHER);
    if (named.length > 0) return { routes: [...new Set(named)], unknown: [] };
    return rest && labels.length > 0 ? { routes: [rest], unknown: [] } : { routes: [], unknown: labels };
  }

  private readonly isKnown = (label: string): boolean => this.routes.has(labelKey(label));

  /** A cell may be one label with a comma in it, a list of labels, or tags with spaces between them. */
  private labelsIn(cell: unknown): string[] {
    if (Array.isArray(cell)) return cell.flatMap((label) => this.labelsIn(label));
    const text = String((isObject(cell) ? cell.name : cell) ?? '').trim();
    if (this.isKnown(text)) return [text];
    // Tags have no capitals, so "No refund wanted" is one label and not a refund.
    const isTags = (part: string): boolean =>
      !this.isKnown(part) && part === part.toLowerCase() && part.split(' ').some(this.isKnown);
    return text
      .split(/[,;|+]/)
      .flatMap((part) => (isTags(part) ? part.split(' ') : [part]))
      .map((label) => label.trim().normalize())
      .filter(Boolean);
  }
}
