import { chart, dashboard, perMinute, shared, stat } from './panels';

export const health = dashboard('triage-health', 'Service health', [
  [
    stat(
      'Alerts firing',
      'short',
      'count(ALERTS{alertname=~"Triage.+", alertstate="firing", severity!="none"}) or vector(0)',
      1,
    ),
    stat('Oldest ticket at work', 's', shared('ticket_oldest_age_seconds'), 60),
    stat('Messages waiting', 'short', `sum(${shared('outbox_messages{state="waiting"}', 'topic')})`),
    stat('Messages parked', 'short', `sum(${shared('outbox_messages{state="parked"}', 'topic')})`, 1),
    stat('Unknown write results', 'short', shared('writes_unknown'), 1),
    stat('Writes paused for', 's', shared('writes_paused_seconds'), 1),
  ],
  [
    chart('Tickets a minute', 'short', {
      arrived: perMinute('tickets_accepted_total'),
      'answered or passed on': perMinute('ticket_outcomes_total'),
    }),
    chart('HTTP refusals a minute', 'short', { '{{status}}': perMinute('http_refusals_total', 'status') }),
    chart('Oldest waiting message', 's', {
      '{{topic}}': shared('outbox_oldest_age_seconds{state="waiting"}', 'topic'),
    }),
    chart('Kafka consumer lag', 'short', { '{{topic}}': shared('consumer_lag_records', 'topic') }),
  ],
  [
    chart('Messages handled a minute', 'short', { '{{topic}}': perMinute('messages_consumed_total', 'topic') }),
    chart('Messages waiting for a retry', 'short', {
      '{{topic}}': shared('outbox_messages{state="retrying"}', 'topic'),
    }),
    chart('Failed calls a minute', 'short', { '{{flow}}': perMinute('call_failures_total', 'flow') }),
  ],
  [
    chart('Replicas', 'short', { '{{name}}': 'count by (name) (triage_service_info)' }),
    chart('Messages sent again a minute', 'short', { '{{topic}}': perMinute('messages_redelivered_total', 'topic') }),
    chart('Deliveries to platforms a minute', 'short', {
      '{{outcome}}': perMinute('webhook_deliveries_total', 'outcome'),
    }),
  ],
  [
    chart('CPU of the busiest replica', 'percentunit', {
      '{{service}}': 'max by (service) (rate(triage_process_cpu_seconds_total[$__rate_interval]))',
    }),
    chart('Memory of the largest replica', 'bytes', {
      '{{service}}': 'max by (service) (triage_process_resident_memory_bytes)',
    }),
    chart('Event loop lag', 's', { '{{service}}': 'max by (service) (triage_nodejs_eventloop_lag_seconds)' }),
  ],
]);
