import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { TicketSearch } from './search';
import { Ticket } from './ticket';

export default function TicketsPage(): ReactNode {
  const { id } = useParams<{ id?: string }>();
  return id ? <Ticket key={id} id={id} /> : <TicketSearch />;
}
