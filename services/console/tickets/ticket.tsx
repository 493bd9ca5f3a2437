import { Group, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { TicketDetail } from '../../../libs/console-api/tickets';
import { useMe } from '../api/session';
import { titleOf } from '../approvals/item';
import { Conversation, RelatedTickets, Words } from '../parts/conversation';
import { formatCost, formatMoment, sentenceCase } from '../parts/format';
import { Back, Columns, Facts, Page, Panel, Section } from '../parts/layout';
import { Loaded, Notice } from '../parts/states';
import { SenderTag, StatusTag, Tag } from '../parts/tags';
import { FlowPaths } from './flow-diagram';
import { ReplyBox, StaffActions } from './staff-actions';
import { Timeline } from './timeline';
import { useTicket } from './use-ticket';

function About({ ticket }: { ticket: TicketDetail }): ReactNode {
  const { customer, approvals } = ticket;
  return (
    <>
      <Section title="Customer" aside={<SenderTag verified={customer.verified} />}>
        <Panel>
          <Facts
            facts={{
              Name: customer.name,
              'E-mail': customer.email,
              Language: ticket.language && new Intl.DisplayNames('en', { type: 'language' }).of(ticket.language),
              Memory: <Link href={`/review/memory?${new URLSearchParams({ email: customer.email })}`}>Open</Link>,
            }}
          />
        </Panel>
      </Section>
      <Section title="Ticket" aside={<StatusTag status={ticket.status} />}>
        <Panel>
          <Facts
            facts={{
              Arrived: formatMoment(ticket.createdAt),
              Platform: ticket.platform,
              Routes: ticket.routes.map(sentenceCase).join(', '),
              Orders: ticket.orderIds.join(', '),
              'Model cost': formatCost(ticket.modelCostUsd),
            }}
          />
        </Panel>
      </Section>
      {approvals.length > 0 && (
        <Section title="Approvals">
          <Panel flush>
            {approvals.map((approval) => (
              <Group key={approval.id} justify="space-between">
                <Link href={`/approvals/${approval.id}`}>{titleOf(approval)}</Link>
                <Tag tone={approval.status === 'pending' ? 'warning' : 'plain'}>
                  {approval.status === 'used' ? 'Approved' : sentenceCase(approval.status)}
                </Tag>
              </Group>
            ))}
          </Panel>
        </Section>
      )}
      <RelatedTickets tickets={ticket.related} />
    </>
  );
}

export function Ticket({ id }: { id: string }): ReactNode {
  const query = useTicket(id);
  const mayHandle = useMe().ability.can('handle', 'Ticket');
  return (
    <Page
      title={`Ticket ${query.data?.externalId ?? ''}`}
      back={<Back to="/tickets" label="All tickets" />}
      aside={mayHandle && query.data && <StaffActions ticket={query.data} />}
    >
      <Loaded query={query}>
        {(ticket) => (
          <Columns side={<About ticket={ticket} />}>
            {ticket.handover && ticket.status === 'escalated' && (
              <Notice tone="warning">
                <strong>Handed to a person</strong>
                <Words>{ticket.handover.summary}</Words>
              </Notice>
            )}
            <Tabs defaultValue="conversation">
              <Tabs.List mb="md">
                <Tabs.Tab value="conversation">Conversation</Tabs.Tab>
                <Tabs.Tab value="timeline">Timeline</Tabs.Tab>
                <Tabs.Tab value="flow">Flow</Tabs.Tab>
              </Tabs.List>
              <Tabs.Panel value="conversation">
                <Conversation messages={ticket.messages} customer={ticket.customer} />
                {mayHandle && <ReplyBox ticket={ticket} />}
              </Tabs.Panel>
              <Tabs.Panel value="timeline">
                <Timeline ticket={ticket} />
              </Tabs.Panel>
              <Tabs.Panel value="flow">
                <FlowPaths ticket={ticket} />
              </Tabs.Panel>
            </Tabs>
          </Columns>
        )}
      </Loaded>
    </Page>
  );
}
