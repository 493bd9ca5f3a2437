// For each route, how to get ready for one call of it. Getting ready is not timed.
import { randomInt, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { demoEmail, demoOrderId } from '../../dist/libs/connectors/sandbox/demo-orders.js';
import { until } from './shared.mjs';

export const NOT_TIMED = {
  'api.backUp': 'it serves the embedded database, which bench-data.mjs times',
  'console.startOidc': "its time is the identity provider's",
  'console.finishOidc': "its time is the identity provider's",
};

const password = randomUUID();
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const newcomer = () => ({ email: `${randomUUID()}@example.com`, name: 'Bench', role: 'administrator' });
const query = (given) => () => ({ query: given });
const TRACKING = (customer) => `Where is my order ${demoOrderId(customer, 0)}?`;
const LARGE_CLAIM = (customer) => `The record player in ${demoOrderId(customer, 4)} arrived broken. Please refund it.`;
const PERSON = () => 'I want to speak to a human, please.';

function newTicket(says = TRACKING) {
  const customer = randomInt(10_000_000, 90_000_000);
  return { id: randomUUID(), customer: { email: demoEmail(customer), verified: true }, body: says(customer) };
}

export function callsOn({ caller, client, people }) {
  const call = caller.call.bind(caller);
  const row = async (sql, ...values) => (await client.query(sql, values)).rows[0];
  const idle = () => until(async () => !(await row('SELECT FROM outbox WHERE due_at IS NOT NULL LIMIT 1')));

  async function ticket(says) {
    const body = newTicket(says);
    await call('api.pushTicket', { body });
    await idle();
    const { id } = await row('SELECT id FROM tickets WHERE external_id = $1', body.id);
    return { id, name: body.id, email: body.customer.email };
  }
  const named = async () => ({ id: (await ticket()).name });
  const handedOver = () => ticket(PERSON);
  const approval = async () => row('SELECT id FROM approvals WHERE ticket_id = $1', (await ticket(LARGE_CLAIM)).id);
  const firstInQueue = async () => (await call('console.readQueue', { query: { limit: 1 } })).items[0];

  async function parked() {
    const { id: ticketId, name } = await ticket();
    const { id } = await row(
      `INSERT INTO outbox (ticket_id, topic, body) SELECT ticket_id, 'dispatcher', entry->'notification'
       FROM log, json_array_elements(entries) entry WHERE ticket_id = $1 AND entry->>'kind' = 'notification' RETURNING id`,
      ticketId,
    );
    return { id: name, body: { kind: 'undelivered', ticketId, id } };
  }
  const unreadable = () => call('api.pushEmail', { body: `Subject: ${randomUUID()}\r\n\r\nNo sender.` });
  async function sample() {
    await call('console.handToFlow', { ...(await handedOver()), body: { route: 'tracking' } });
    return row(
      `UPDATE routing_labels SET kind = 'sample', routing = '{"routes":[],"tier":"local","modelVersion":"bench"}'
       WHERE kind = 'correction' RETURNING id`,
    );
  }
  const model = () => ({ body: { bytes: readFileSync('models/router.bin', 'base64'), note: 'Bench' } });
  async function draft() {
    const { savedVersion: basedOn } = await call('api.readPolicy');
    return { body: { basedOn, to: 0, text: `# ${randomUUID()}\nmodes: { claim: approve_all }` } };
  }
  const person = () => call('console.addPerson', { body: newcomer() });
  const credentials = () => ({ body: { email: caller.signedIn.person.email, password } });
  const customer = () => ({ id: newTicket().customer.email });
  const tried = () => ({ body: { customer: randomInt(999_999), body: 'Where is my backpack?' } });
  const keyHolder = () => ({ body: { name: 'bench', role: 'platform' } });
  const after = (name, ready) => async () => void (await call(name, await ready?.()));

  // In this order, each that changes a setting is followed by one that changes it back.
  return {
    async 'console.setUp'() {
      await client.query(`UPDATE people SET role = 'viewer'`);
      return { body: { ...newcomer(), password, token: await people.offerSetup() } };
    },
    'console.signOut': after('console.signIn', credentials),
    'console.signIn': credentials,
    'console.acceptInvitation': async () => ({ body: { token: (await person()).path.split('#')[1], password } }),
    'console.changePassword': () => ({ body: { current: password, password } }),
    'console.addPerson': () => ({ body: newcomer() }),
    'console.changePerson': async () => ({ id: (await person()).person.id, body: { role: 'viewer' } }),
    'console.invitePerson': async () => (await person()).person,
    'api.createKey': keyHolder,
    'api.revokeKey': () => call('api.createKey', keyHolder()),

    'api.pushTicket': () => ({ body: newTicket() }),
    'api.addMessage': async () => ({ ...(await named()), body: { id: '1', author: 'customer', body: 'Thank you!' } }),
    'api.readTicket': named,
    'api.readLog': named,
    'api.pushEmail': () => ({ body: `From: ${customer().id}\r\nSubject: Parcel\r\n\r\nWhere is my backpack?` }),
    'api.readUnreadableEmail': unreadable,
    'console.downloadEmail': unreadable,
    'console.settleEmail': unreadable,
    'console.tryTicket': tried,
    'console.tryMessage': async () => ({ ...(await call('console.tryTicket', tried())), body: { body: 'Thanks!' } }),

    'api.listApprovals pending': query({ status: 'pending' }),
    'api.listApprovals expired': query({ status: 'expired' }),
    'api.listApprovals of a ticket': async () => ({ query: { ticketId: (await ticket(LARGE_CLAIM)).name } }),
    'api.listApprovals': query({}),
    'api.decideApproval': async () => ({ ...(await approval()), body: { decision: 'approve' } }),
    async 'console.approveSeveral ten'() {
      const ids = [];
      while (ids.length < 10) ids.push((await approval()).id);
      return { body: { ids } };
    },
    'console.readQueue': query({}),
    'console.readQueue a later page': async () => ({ query: { after: (await firstInQueue()).id } }),
    'console.readApproval': firstInQueue,
    'console.holdApproval': firstInQueue,
    'console.leaveApproval': firstInQueue,

    'console.searchTickets': query({}),
    'console.searchTickets an old id': query({ q: 'zd-77' }),
    'console.searchTickets an address': query({ q: 'customer4242@example.com' }),
    'console.searchTickets a common word': query({ q: 'order' }),
    'console.searchTickets a rarer word': query({ q: 'chargeback' }),
    'console.searchTickets three words': query({ q: 'refund my order' }),
    'console.searchTickets words that never meet': query({ q: 'the order bestellung commande' }),
    'console.searchTickets filters': query({ status: 'escalated', route: 'agent' }),
    'console.searchTickets filters that never meet': query({ status: 'resolved', reason: 'chargeback' }),
    'console.searchTickets a word in an old week': query({ q: 'refund', from: daysAgo(300), to: daysAgo(293) }),
    'console.readTicket': () => ticket(),
    'console.takeOver': () => ticket(),
    'console.reply': async () => ({ ...(await handedOver()), body: { id: randomUUID(), body: 'I am on it.' } }),
    'console.close': handedOver,
    'console.handToFlow': async () => ({ ...(await handedOver()), body: { route: 'tracking' } }),
    'api.replayTicket': async () => ({ id: (await parked()).id }),
    'console.retry': parked,
    'console.settle': parked,
    'console.readOverview 30 days': query({}),
    'console.readOverview 366 days': query({ days: 366 }),
    'console.exportAudit 30 days': query({ from: daysAgo(29) }),

    'api.labelSample': async () => ({ ...(await sample()), body: { routes: ['tracking'] } }),
    'api.listSamples': query({}),
    'api.listSamples labelled': query({ labelled: true }),
    'api.activateModel': model,
    'api.readModel': async () => ({ id: (await call('api.listModels')).items[0].version }),
    'api.rollBackModel': after('api.activateModel', model),
    'api.readMemory': customer,
    'api.editMemory': () => ({ ...customer(), body: { version: 0, core: 'Prefers e-mail.', notes: [] } }),
    'api.eraseMemory': customer,
    'api.eraseCustomer': async () => ({ body: { email: (await ticket()).email } }),

    'api.checkPolicy': draft,
    'api.previewPolicy': draft,
    'api.savePolicy': draft,
    'api.rollBackPolicy': draft,
    'api.readPolicyVersion': () => ({ id: 1 }),
    'api.pauseWrites': after('api.resumeWrites'),
    'api.resumeWrites': after('api.pauseWrites'),
  };
}
