# Generated from deploy/prometheus/alerts.yml by `npm run docs`.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: triage
spec:
  # Every replica of the gateway or the agent reports the same figures from the database, so those are read with max.
  groups:
    - name: triage-service
      rules:
        - alert: TriageWatchdog
          expr: vector(1)
          labels: { severity: none }
          annotations:
            summary: Alerts are being delivered.
            description: This always fires. Send it to something that pages when it stops.
            runbook: docs/runbook.md#triagewatchdog

        # Not `up == 0`: a container that has stopped is no longer a target.
        - alert: TriageServiceDown
          expr: |
            absent(triage_service_info{name="gateway"})
              or absent(triage_service_info{name="router"})
              or absent(triage_service_info{name="tracking"})
              or absent(triage_service_info{name="refund"})
              or absent(triage_service_info{name="address"})
              or absent(triage_service_info{name="cancel"})
              or absent(triage_service_info{name="claim"})
              or absent(triage_service_info{name="agent"})
              or absent(triage_service_info{name="dispatcher"})
          for: 30s
          labels: { severity: critical }
          annotations:
            summary: The {{ $labels.name }} service is down.
            description: No replica of it answers a scrape.
            runbook: docs/runbook.md#triageservicedown

        - alert: TriageDatabaseUnreadable
          expr: count(triage_service_info{name="gateway"}) unless count(triage_approvals_pending)
          for: 30s
          labels: { severity: critical }
          annotations:
            summary: The gateway cannot read the database.
            description: Tickets are probably being refused, and the alerts on backlog and money cannot fire.
            runbook: docs/runbook.md#triagedatabaseunreadable

        # A shop is quiet at night, so silence is judged by the same time last week, or by what history there is.
        - alert: TriageIntakeSilent
          expr: |
            sum(increase(triage_tickets_accepted_total[30m])) == 0
            and (
              sum(increase(triage_tickets_accepted_total[30m] offset 1w))
                or sum(increase(triage_tickets_accepted_total[30m] offset 1d))
                or sum(increase(triage_tickets_accepted_total[30m] offset 30m))
            ) >= 10
          labels: { severity: warning }
          annotations:
            summary: No ticket has arrived for 30 minutes.
            description: At least 10 usually do at this time.
            runbook: docs/runbook.md#triageintakesilent

        # Senders retry, so a burst of refusals loses nothing. Five minutes of them may outlast their patience.
        - alert: TriageRefusing
          expr: sum by (status) (rate(triage_http_refusals_total[1m])) > 0
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: Requests keep being refused with {{ $labels.status }}.
            description: '{{ $value | humanize }} a second are told to come back later.'
            runbook: docs/runbook.md#triagerefusing

        - alert: TriageBacklog
          expr: max by (topic) (triage_outbox_oldest_age_seconds{state="waiting", topic!="memory"}) > 30
          for: 10s
          labels: { severity: critical }
          annotations:
            summary: Work for {{ $labels.topic }} is not being taken.
            description: Its oldest message has waited {{ $value | humanizeDuration }}.
            runbook: docs/runbook.md#triagebacklog

        - alert: TriageCallsFailing
          expr: max by (topic) (triage_outbox_messages{state="retrying", topic!~"memory|dispatcher"}) > 0 unless on () max(triage_writes_paused_seconds) > 0
          for: 50s
          labels: { severity: warning }
          annotations:
            summary: Calls by {{ $labels.topic }} keep failing.
            description: '{{ $value }} are waiting for a retry. The store is the usual cause.'
            runbook: docs/runbook.md#triagecallsfailing

        - alert: TriageTicketsStuck
          expr: max(triage_ticket_oldest_age_seconds) > 600 unless max(triage_writes_paused_seconds) > 0
          for: 1m
          labels: { severity: critical }
          annotations:
            summary: A ticket has been processing for {{ $value | humanizeDuration }}.
            description: At its deadline it goes to a person.
            runbook: docs/runbook.md#triageticketsstuck

        - alert: TriageRepliesUndelivered
          expr: max(triage_outbox_oldest_age_seconds{state="retrying", topic="dispatcher"}) > 600
          labels: { severity: critical }
          annotations:
            summary: Replies are not reaching the platform.
            description: The oldest has been retried for {{ $value | humanizeDuration }}.
            runbook: docs/runbook.md#triagerepliesundelivered

        - alert: TriageMessagesParked
          expr: max by (topic) (triage_outbox_messages{state="parked"}) > 0
          labels: { severity: warning }
          annotations:
            summary: Messages for {{ $labels.topic }} are parked.
            description: '{{ $value }} kept failing, and will not be tried again unless somebody asks.'
            runbook: docs/runbook.md#triagemessagesparked

    - name: triage-money
      rules:
        - alert: TriageWriteUnknown
          expr: max(triage_writes_unknown) > 0
          labels: { severity: critical }
          annotations:
            summary: A write to the store may or may not have happened.
            description: '{{ $value }} must be checked in the store. Their orders take no other write until then.'
            runbook: docs/runbook.md#triagewriteunknown

        - alert: TriageWritesPaused
          expr: max(triage_writes_paused_seconds) > 1800
          labels: { severity: warning }
          annotations:
            summary: Writes have been paused for {{ $value | humanizeDuration }}.
            description: Customers who need a write get no answer meanwhile.
            runbook: docs/runbook.md#triagewritespaused

        - alert: TriageApprovalsExpiring
          expr: max(triage_approvals_expiring) > 0
          labels: { severity: warning }
          annotations:
            summary: Approvals are close to expiry.
            description: '{{ $value }} have less than a quarter of their time left.'
            runbook: docs/runbook.md#triageapprovalsexpiring

        # From the hour's lowest point, since the day's total starts again at midnight.
        - alert: TriagePayoutsFast
          expr: |
            (max by (currency) (triage_payouts_today) - min by (currency) (min_over_time(triage_payouts_today[1h])))
              / (max by (currency) (triage_payouts_daily_cap) > 0) > 0.25
          labels: { severity: critical }
          annotations:
            summary: '{{ $labels.currency }} is being paid out fast.'
            description: "{{ $value | humanizePercentage }} of the day's cap went within an hour, with no approval."
            runbook: docs/runbook.md#triagepayoutsfast

        - alert: TriagePayoutsNearCap
          expr: max by (currency) (triage_payouts_today) / (max by (currency) (triage_payouts_daily_cap) > 0) > 0.8
          labels: { severity: warning }
          annotations:
            summary: Payouts in {{ $labels.currency }} are at {{ $value | humanizePercentage }} of today's cap.
            description: Past the cap, each needs approval until midnight UTC.
            runbook: docs/runbook.md#triagepayoutsnearcap

        - alert: TriageModelSpendNearCap
          expr: max(triage_model_spent_today_dollars) / (min(triage_model_daily_cap_dollars) > 0) > 0.8
          for: 2m
          labels: { severity: warning }
          annotations:
            summary: Model spend is at {{ $value | humanizePercentage }} of today's cap.
            description: Past the cap, what no flow takes goes to a person until midnight UTC.
            runbook: docs/runbook.md#triagemodelspendnearcap

    # Each of these needs enough cases, or a quiet hour would fire it by chance.
    - name: triage-models
      interval: 1m
      rules:
        - record: route:triage_first_routes:increase1h
          expr: sum by (route) (increase(triage_requests_routed_total{tier=~"rules|local"}[1h]))

        - record: route:triage_first_routes:increase1d
          expr: sum by (route) (increase(triage_requests_routed_total{tier=~"rules|local"}[1d] offset 1h))

        - alert: TriageRouteDrift
          expr: |
            abs(
              route:triage_first_routes:increase1h / scalar(sum(route:triage_first_routes:increase1h) >= 100)
                - route:triage_first_routes:increase1d / scalar(sum(route:triage_first_routes:increase1d) >= 300)
            ) > 0.2
          for: 15m
          labels: { severity: warning }
          annotations:
            summary: The share of requests routed to {{ $labels.route }} has moved.
            description: The last hour differs from the day before it by over 20 points.
            runbook: docs/runbook.md#triageroutedrift

        - alert: TriageLivePrecisionLow
          expr: max(triage_routing_live_precision_ratio) < 0.9 and max(triage_routing_live_labels) >= 30
          labels: { severity: warning }
          annotations:
            summary: The router's live precision is {{ $value | humanizePercentage }}.
            description: Supervisors found over one in ten of its sampled decisions wrong.
            runbook: docs/runbook.md#triageliveprecisionlow

        - alert: TriageAgentNotCallingTools
          expr: |
            sum(increase(triage_agent_steps_total{kind="no_tool"}[30m]))
              / (sum(increase(triage_agent_steps_total[30m])) >= 10) > 0.3
          labels: { severity: warning }
          annotations:
            summary: The agent has stopped calling tools.
            description: '{{ $value | humanizePercentage }} of its steps in 30 minutes called none.'
            runbook: docs/runbook.md#triageagentnotcallingtools

        - alert: TriageAgentLooping
          expr: |
            (sum(increase(triage_handovers_total{reason=~"agent_repeated|agent_stuck|step_budget"}[30m])) >= 3)
              / sum(increase(triage_requests_routed_total{route="agent"}[30m])) > 0.2
          labels: { severity: warning }
          annotations:
            summary: The agent is going round in circles.
            description: Over a fifth of its requests in 30 minutes ended in a repeat, in no progress or at the step budget.
            runbook: docs/runbook.md#triageagentlooping

        - alert: TriageModelUnavailable
          expr: sum(increase(triage_handovers_total{reason="model_unavailable"}[15m])) >= 3
          labels: { severity: warning }
          annotations:
            summary: The language model gives no answer.
            description: What no flow takes is going to people.
            runbook: docs/runbook.md#triagemodelunavailable
