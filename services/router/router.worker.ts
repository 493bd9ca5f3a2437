import { Inject, Injectable } from '@nestjs/common';
import type { Store } from '../../libs/connectors/store';
import type { Call, ReadMessages } from '../../libs/domain/messages';
import type { Order } from '../../libs/domain/order';
import type { Conversation, Reading } from '../../libs/domain/reading';
import { Engine } from '../../libs/engine/engine';
import type { CallAnswer, Caller, Worker } from '../../libs/engine/worker';
import type { Flow } from '../../libs/flow/flow';
import { isMachineMail } from '../../libs/language/mail/machine';
import { isSampled, RoutingLabels } from '../../libs/learning/routing-labels';
import { Database } from '../../libs/platform/database';
import { STORE } from '../../libs/platform/tokens';
import { ToolExecutor } from '../../libs/tools/executor';
import { BadAnswer } from '../../libs/tools/order-reader';
import { Reader } from './reader';
import { ticketFlow } from './ticket.flow';

/** Runs the ticket flow, and does its one piece of I/O: reading messages against the customer's orders. */
@Injectable()
export class RouterWorker implements Worker {
  readonly flow = ticketFlow as Flow;
  private readonly labels: RoutingLabels;
  private readonly tools: ToolExecutor;

  constructor(
    private readonly reader: Reader,
    engine: Engine,
    database: Database,
    @Inject(STORE) store: Store,
  ) {
    this.tools = new ToolExecutor('router', store);
    this.labels = new RoutingLabels(database);
    engine.serve(this);
  }

  async call(call: Call, caller: Caller): Promise<CallAnswer> {
    const { conversation } = call as ReadMessages;
    const reading = await this.read(conversation, caller);
    await this.sample(conversation, reading, caller);
    return { type: 'read', reading, repliesToSender: caller.desk.file.repliesToSender };
  }

  /** Sets a random share of the tickets that went straight to a flow aside for supervisors to label. */
  private async sample({ followUp, mails }: Conversation, reading: Reading, { ticket, policy }: Caller): Promise<void> {
    if (followUp || reading.kind !== 'requests' || reading.routing.routes[0]?.route === 'agent') return;
    if (isSampled(ticket.id, policy.routing.sampleShare))
      await this.labels.setAside(ticket.id, mails[0]!, reading.routing);
  }

  private async read(conversation: Conversation, caller: Caller): Promise<Reading> {
    const sender = caller.ticket.customer.email;
    let orders: Order[] | undefined;
    let outage: unknown;
    try {
      // A storm of auto-replies must not use up the store's rate limit.
      if (!conversation.mails.every((mail) => isMachineMail(mail, sender)))
        orders = await this.tools.findOrders({}, caller);
    } catch (error) {
      // The flows will meet the same bad answer, and hand over with its reason.
      if (error instanceof BadAnswer) orders = [];
      else outage = error;
    }
    const reading = await this.reader.read({ conversation, sender, orders });
    if (!reading) throw outage;
    return reading;
  }
}
