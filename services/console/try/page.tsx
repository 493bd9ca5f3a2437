import { Button, Group, Switch, Text } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import type { Order } from '../../../libs/domain/order';
import { useAction, useRead } from '../api/queries';
import { Composer } from '../parts/composer';
import { Conversation } from '../parts/conversation';
import { formatAmount, sentenceCase } from '../parts/format';
import { Columns, Page, Panel, Section } from '../parts/layout';
import { Loaded, Notice } from '../parts/states';
import { StatusTag, Tag } from '../parts/tags';
import { FlowPaths } from '../tickets/flow-diagram';
import { Timeline } from '../tickets/timeline';
import { useTicket } from '../tickets/use-ticket';

/** Model-written, each for the demo order with these goods. */
const EXAMPLES: { name: string; goods: string; words: (order: string) => string }[] = [
  { name: 'Track a parcel', goods: 'Canvas Backpack', words: (order) => `Where is my order ${order}?` },
  {
    name: 'Return something',
    goods: 'Wool Sweater',
    words: (order) => `I would like to return the sweater from order ${order}.`,
  },
  {
    name: 'Change an address',
    goods: 'Reading Lamp',
    words: (order) => `Please send order ${order} to 48 Beacon Street, Madison, WI 53703.`,
  },
  {
    name: 'Ask about cancelling',
    goods: 'Reading Lamp',
    words: (order) => `Is it still possible to cancel order ${order}?`,
  },
  {
    name: 'Claim a large refund',
    goods: 'Record Player',
    words: (order) => `The record player in order ${order} arrived broken. Please refund it.`,
  },
  { name: 'Write in Spanish', goods: 'Canvas Backpack', words: (order) => `Hola, ¿cuándo llega mi pedido ${order}?` },
];

const anyCustomer = (): number => Math.floor(Math.random() * 1000);

function Orders({ email, orders }: { email: string; orders: Order[] }): ReactNode {
  return (
    <Section title={`Orders of ${email}`}>
      <Panel flush>
        {orders.map(({ id, items, status, total, currency, shipments }) => (
          <Group key={id} justify="space-between" wrap="nowrap">
            <div>
              {items.map(({ name }) => name).join(', ')}
              <Text size="xs" c="dimmed">
                {id} · {formatAmount({ amount: total, currency })}
              </Text>
            </div>
            <Tag>{sentenceCase(shipments[0]?.status ?? status)}</Tag>
          </Group>
        ))}
      </Panel>
    </Section>
  );
}

function FirstMessage({ customer }: { customer: number }): ReactNode {
  const [, navigate] = useLocation();
  const [body, setBody] = useState('');
  const [verified, setVerified] = useState(true);
  const sending = useAction('tryTicket', { onDone: ({ id }) => navigate(`/try/${id}`) });
  return (
    <Loaded query={useRead('readDemoCustomer', { query: { customer } })}>
      {({ email, orders }) => (
        <Columns side={<Orders email={email} orders={orders} />}>
          <Text size="sm" c="dimmed">
            Write as a customer of the sandbox store and watch the ticket travel. No real money moves.
          </Text>
          <Composer
            label="Your message"
            note={
              <Switch size="xs" label="Verified sender" checked={verified} onChange={() => setVerified(!verified)} />
            }
            text={body}
            sending={sending.isPending}
            onChange={setBody}
            onSend={() => sending.mutate({ body: { customer, verified, body } })}
          />
          <Section title="Or start from an example">
            <Group gap={6}>
              {EXAMPLES.map(({ name, goods, words }) => {
                const order = orders.find(({ items }) => items.some((item) => item.name === goods));
                return (
                  order && (
                    <Button key={name} size="xs" variant="default" onClick={() => setBody(words(order.id))}>
                      {name}
                    </Button>
                  )
                );
              })}
            </Group>
          </Section>
        </Columns>
      )}
    </Loaded>
  );
}

function Journey({ id }: { id: string }): ReactNode {
  const [body, setBody] = useState('');
  const sending = useAction('tryMessage', { changes: ['readTicket'], onDone: () => setBody('') });
  return (
    <Loaded query={useTicket(id)}>
      {(ticket) => {
        const pending = ticket.approvals.find(({ status }) => status === 'pending');
        const log = (
          <Section title="What happened" aside={<Link href={`/tickets/${id}`}>Open the ticket</Link>}>
            <Timeline ticket={ticket} />
          </Section>
        );
        return (
          <>
            <FlowPaths ticket={ticket} />
            <Columns side={log}>
              <Section title="Conversation" aside={<StatusTag status={ticket.status} />}>
                <Conversation messages={ticket.messages} customer={ticket.customer} />
              </Section>
              {pending && (
                <Notice tone="warning">
                  This waits for a supervisor. <Link href={`/approvals/${pending.id}`}>Decide it now</Link>
                </Notice>
              )}
              <Composer
                label="Answer as the customer"
                text={body}
                sending={sending.isPending}
                onChange={setBody}
                onSend={() => sending.mutate({ id, body: { body } })}
              />
            </Columns>
          </>
        );
      }}
    </Loaded>
  );
}

export default function TryPage(): ReactNode {
  const { id } = useParams<{ id?: string }>();
  const [customer, setCustomer] = useSessionStorage({
    key: 'demo-customer',
    defaultValue: 0,
    getInitialValueInEffect: false,
  });
  const aside = id ? (
    <Button component={Link} href="/try" size="xs" variant="default">
      New ticket
    </Button>
  ) : (
    <Button size="xs" variant="default" onClick={() => setCustomer(anyCustomer())}>
      Be another customer
    </Button>
  );
  return (
    <Page title="Try it" aside={aside}>
      {id ? <Journey key={id} id={id} /> : <FirstMessage key={customer} customer={customer} />}
    </Page>
  );
}
