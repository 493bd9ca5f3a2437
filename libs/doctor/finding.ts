/** A `fault` keeps tickets from being handled. A `warning` limits what is handled, or could not be checked. */
export type Finding = { level: 'ok'; says: string } | { level: 'warning' | 'fault'; says: string; mend: string };

export const ok = (says: string): Finding => ({ level: 'ok', says });
export const warning = (says: string, mend: string): Finding => ({ level: 'warning', says, mend });
export const fault = (says: string, mend: string): Finding => ({ level: 'fault', says, mend });
