// Multiplies the few tickets that the product really handled into a year of them.
import { readCorpus } from '../../dist/libs/classifier/corpus.js';
import { TALLY } from '../../dist/services/gateway/console/summaries/sql.js';
import { wordsIn } from '../../dist/services/gateway/console/summaries/terms.js';

const PLAN = `
  CREATE TEMP TABLE models AS
  SELECT t.*, s.orders, s.figures, ARRAY(SELECT term FROM unnest(terms) term WHERE term LIKE '%:%') AS tags,
    status = 'waiting_approval' AS waits, row_number() OVER (PARTITION BY status = 'waiting_approval') - 1 AS place
  FROM tickets t JOIN ticket_summaries s USING (id) WHERE external_id LIKE 'demo-%';

  CREATE TEMP TABLE copies AS
  SELECT n, at, 'customer' || n % (:tickets / 2) AS customer, waits,
    (lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0') || '70008' || left(md5(n::text), 15))::uuid AS id,
    n % CASE WHEN waits THEN (SELECT count(*) FROM models WHERE waits) ELSE (SELECT count(*) FROM models WHERE NOT waits) END AS place
  FROM generate_series(1, :tickets) n, LATERAL (
    SELECT now() - interval '365 days' * (1 - n::float8 / :tickets) - interval '1 hour' AS at, n > :tickets - :approvals AS waits) c;
  ANALYZE models, copies, wordings;`;

const COPY = `
  INSERT INTO tickets (id, platform, external_id, sender, customer, fingerprint, status, version, run, created_at, updated_at)
  SELECT c.id, platform, 'zd-' || n, c.customer || '@example.com',
    json_build_object('email', c.customer || '@example.com', 'verified', true), fingerprint, status, version, run, at, at
  FROM copies c JOIN models USING (waits, place);

  INSERT INTO ticket_summaries
  SELECT c.id, c.customer || '@example.com', at, tags || ARRAY['zd', n::text, c.customer, 'example', 'com'] || words, orders, figures
  FROM copies c JOIN models USING (waits, place) JOIN wordings w ON w.number = 1 + n % (SELECT count(*) FROM wordings);

  CREATE TEMP VIEW waiting AS SELECT c.id, n, m.id AS ticket_id FROM copies c JOIN models m USING (waits, place) WHERE waits;
  INSERT INTO approvals (id, ticket_id, request, status, proposal, expires_at)
  SELECT gen_random_uuid(), w.id, request, status, proposal, expires_at - n % 9973 * interval '10 seconds'
  FROM waiting w JOIN approvals USING (ticket_id);
  INSERT INTO requests SELECT w.id, number, route, status, attempts, run FROM waiting w JOIN requests USING (ticket_id);
  INSERT INTO log SELECT w.id, version, entries, xid FROM waiting w JOIN log USING (ticket_id);

  INSERT INTO tool_calls (key, ticket_id, sender, position, status, attempts, intent, result, created_at)
  SELECT n || key, c.id, c.customer || '@example.com', n * 10 + position, t.status, t.attempts, intent, result, at
  FROM copies c JOIN models m USING (waits, place) JOIN tool_calls t ON ticket_id = m.id;
  INSERT INTO approvals (id, ticket_id, request, status, proposal, created_at, expires_at, decided_at, decided_by)
  SELECT id, id, 1, 'used', (SELECT proposal FROM approvals LIMIT 1), at, at + interval '3 days', at, 'bench'
  FROM copies WHERE n % 12 = 0 AND NOT waits;
  INSERT INTO routing_labels (id, ticket_id, kind, text, routing, label, labelled_at, created_at)
  SELECT id, id, 'sample', array_to_string(words, ' '),
    '{"routes":[{"route":"claim","confidence":0.9}],"tier":"local","modelVersion":"bench"}',
    CASE WHEN n % 500 = 0 THEN ARRAY['claim'] END, CASE WHEN n % 500 = 0 THEN at END, at
  FROM copies JOIN wordings w ON w.number = 1 + n % (SELECT count(*) FROM wordings) WHERE n % 50 = 0;`;

/**
 * Each copy takes its words from a message of the corpus. Only those that wait for approval get a log.
 * One in twelve had an approval, and one in fifty is a routing sample.
 */
export async function fill(client, sizes) {
  const wordings = readCorpus().map(({ text }) => [...new Set(wordsIn(text))].join(' '));
  await client.query(`SET work_mem = '256MB'; SET maintenance_work_mem = '512MB'; SET jit = off`);
  await client.query('CREATE TEMP TABLE wordings (words text[], number bigint)');
  await client.query(
    `INSERT INTO wordings SELECT string_to_array(words, ' '), number FROM unnest($1::text[]) WITH ORDINALITY w (words, number)`,
    [wordings],
  );
  await client.query(PLAN.replace(/(?<!:):(tickets|approvals)/g, (_, name) => sizes[name]));

  // Building these afterwards is far quicker than filling them.
  const { rows: indexes } = await client.query(`
    SELECT indexname, indexdef FROM pg_indexes
    WHERE tablename IN ('tickets', 'ticket_summaries') AND indexdef NOT LIKE '%UNIQUE%'`);
  for (const { indexname } of indexes) await client.query(`DROP INDEX ${indexname}`);
  await client.query(COPY);
  for (const { indexdef } of indexes) await client.query(indexdef);
  await client.query(TALLY.replace('ANY ($1::uuid[])', 'ANY (SELECT id FROM copies)').replace('$2', '1'));
  await client.query('VACUUM ANALYZE');
  await client.query('CHECKPOINT');
}
