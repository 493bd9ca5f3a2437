import type { MigrationInterface, QueryRunner } from 'typeorm';

// Documents are json rather than jsonb: the engine reads and writes them whole, and json is cheaper for that.
const SCHEMA = `
  CREATE TABLE tickets (
    id uuid PRIMARY KEY,
    platform text NOT NULL,
    external_id text COLLATE "C" NOT NULL,
    sender text COLLATE "C" NOT NULL,
    customer json NOT NULL,
    fingerprint text NOT NULL,
    status text NOT NULL DEFAULT 'processing',
    attempts integer NOT NULL DEFAULT 0,
    reply_count integer NOT NULL DEFAULT 0,
    format smallint NOT NULL DEFAULT 1,
    version integer NOT NULL DEFAULT 0,
    run json,
    wake_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (external_id, platform)
  ) WITH (fillfactor = 70);
  CREATE INDEX tickets_by_sender ON tickets (sender, id);
  CREATE INDEX tickets_to_wake ON tickets (wake_at) WHERE wake_at IS NOT NULL;

  CREATE TABLE requests (
    ticket_id uuid NOT NULL,
    number integer NOT NULL,
    route text NOT NULL,
    status text NOT NULL,
    attempts integer NOT NULL,
    run json NOT NULL,
    wake_at timestamptz,
    PRIMARY KEY (ticket_id, number)
  );
  CREATE INDEX requests_to_wake ON requests (wake_at) WHERE wake_at IS NOT NULL;

  CREATE TABLE log (
    ticket_id uuid NOT NULL,
    version integer NOT NULL,
    entries json NOT NULL,
    PRIMARY KEY (ticket_id, version)
  );
  -- Several times faster than the default, where the server was built with it.
  DO $$ BEGIN ALTER TABLE log ALTER entries SET COMPRESSION lz4; EXCEPTION WHEN feature_not_supported THEN END $$;
  CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$;
  CREATE TRIGGER log_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON log EXECUTE FUNCTION refuse_change();

  CREATE TABLE inbox (
    ticket_id uuid NOT NULL,
    message_id text NOT NULL,
    fingerprint text NOT NULL,
    PRIMARY KEY (ticket_id, message_id)
  );

  CREATE TABLE outbox (
    ticket_id uuid NOT NULL,
    id bigint GENERATED ALWAYS AS IDENTITY,
    topic text NOT NULL,
    format smallint NOT NULL DEFAULT 1,
    body json NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    error text,
    created_at timestamptz NOT NULL DEFAULT now(),
    due_at timestamptz,
    PRIMARY KEY (ticket_id, id)
  ) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
  CREATE INDEX outbox_by_due ON outbox (due_at);

  CREATE TABLE tool_calls (
    key text COLLATE "C" PRIMARY KEY,
    ticket_id uuid NOT NULL,
    sender text COLLATE "C" NOT NULL,
    position integer NOT NULL,
    status text NOT NULL,
    attempts integer NOT NULL,
    intent json NOT NULL,
    result json,
    created_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT one_writer_per_customer UNIQUE (sender, position)
  );

  CREATE TABLE approvals (
    id uuid PRIMARY KEY,
    ticket_id uuid NOT NULL,
    request integer NOT NULL,
    status text NOT NULL,
    proposal json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    decided_at timestamptz,
    decided_by text,
    note text
  );
  CREATE INDEX approvals_by_ticket ON approvals (ticket_id);
  CREATE INDEX approvals_by_status ON approvals (status, id);

  CREATE TABLE payouts (
    day date NOT NULL,
    currency text NOT NULL,
    total bigint NOT NULL,
    cap bigint NOT NULL,
    PRIMARY KEY (day, currency),
    CONSTRAINT within_daily_cap CHECK (total <= cap)
  );

  CREATE TABLE api_keys (
    id text PRIMARY KEY,
    name text NOT NULL,
    role text NOT NULL,
    hash text NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
  );

  CREATE TABLE sandbox_writes (
    key text PRIMARY KEY,
    email text NOT NULL,
    write json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
  );
  CREATE INDEX sandbox_writes_by_email ON sandbox_writes (email);
`;

export class FirstSchema1798848000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SCHEMA);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE tickets, requests, log, inbox, outbox, tool_calls, approvals, payouts, api_keys, sandbox_writes;
      DROP FUNCTION refuse_change;
    `);
  }
}
