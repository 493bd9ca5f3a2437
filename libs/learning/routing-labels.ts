import { IsNull, Not, type Repository } from 'typeorm';
import { v7 as uuid } from 'uuid';
import type { Mail, Routing } from '../domain/reading';
import type { Route } from '../domain/request';
import { json, type Database } from '../platform/database';
import { RoutingLabelRow } from './entities';
import { wordingHash, wordsOf } from './text';

const LIVE_DAYS = 30;

// On a ticket's way, where building a query would cost more than reading the mail.
const SET_ASIDE = {
  name: 'set_sample_aside',
  text: `
    INSERT INTO routing_labels (id, ticket_id, kind, text, routing) VALUES ($1, $2, 'sample', $3, $4)
    ON CONFLICT DO NOTHING`,
};

export interface Lessons {
  corrections: { text: string; routes: Route[] }[];
  /** `wordingHash` of every sampled message. Training leaves these out, wherever they come from. */
  sampled: string[];
}

/** The last 32 bits of a ticket's id are random, and stay the same if its turn is rerun. */
export const isSampled = (ticketId: string, share: number): boolean =>
  parseInt(ticketId.slice(-8), 16) < share * 2 ** 32;

/** What supervisors say about routing: labels on a random sample of decisions, and corrections. */
export class RoutingLabels {
  private readonly rows: Repository<RoutingLabelRow>;

  constructor(private readonly database: Database) {
    this.rows = database.orm.getRepository(RoutingLabelRow);
  }

  async setAside(ticketId: string, mail: Mail, routing: Routing): Promise<void> {
    await this.database.run(SET_ASIDE, [uuid(), ticketId, wordsOf(mail), json(routing)]);
  }

  /** The latest correction of a ticket stands. */
  async correct(ticketId: string, mail: Mail, route: Route, by: string): Promise<void> {
    const label = { label: [route], labelledBy: by, labelledAt: new Date() };
    await this.rows.upsert({ id: uuid(), ticketId, kind: 'correction', text: wordsOf(mail), ...label }, [
      'ticketId',
      'kind',
    ]);
  }

  /** Newest first. */
  samples(labelled: boolean, limit: number): Promise<[RoutingLabelRow[], number]> {
    return this.rows.findAndCount({
      where: { kind: 'sample', labelledAt: labelled ? Not(IsNull()) : IsNull() },
      relations: { ticket: true },
      order: { id: 'DESC' },
      take: limit,
    });
  }

  /** False if there is no such sample. */
  async label(id: string, routes: Route[], by: string): Promise<boolean> {
    const { affected } = await this.rows.update(
      { id, kind: 'sample' },
      { label: routes, labelledBy: by, labelledAt: new Date() },
    );
    return affected === 1;
  }

  /** Of the samples labelled lately, how many had a first route that the label bears out. */
  async livePrecision(): Promise<{ labelled: number; right: number }> {
    const counts = await this.rows
      .createQueryBuilder()
      .select('count(*)::integer', 'labelled')
      .addSelect(`(count(*) FILTER (WHERE routing #>> '{routes,0,route}' = ANY (label)))::integer`, 'right')
      .where(`kind = 'sample' AND labelled_at > now() - interval '${LIVE_DAYS} days'`)
      .getRawOne<{ labelled: number; right: number }>();
    return counts!;
  }

  async lessons(): Promise<Lessons> {
    const rows = await this.rows.find({
      select: { id: true, kind: true, text: true, label: true },
      order: { id: 'ASC' },
    });
    return {
      corrections: rows
        .filter(({ kind }) => kind === 'correction')
        .map(({ text, label }) => ({ text, routes: label! })),
      sampled: rows.filter(({ kind }) => kind === 'sample').map(({ text }) => wordingHash(text)),
    };
  }
}
