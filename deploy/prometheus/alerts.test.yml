# Run with `promtool test rules alerts.test.yml`. Each alert is shown silent short of its threshold, then firing.
rule_files: [alerts.yml]
evaluation_interval: 30s

tests:
  - name: the watchdog needs nothing
    interval: 1m
    input_series:
      - series: up
        values: 1
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageWatchdog", alertstate="firing"})
        eval_time: 0m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: a service is down only once its last replica is
    interval: 1m
    input_series:
      - series: triage_service_info{name="gateway"}
        values: 1x8
      - series: triage_service_info{name="router"}
        values: 1x8
      - series: triage_service_info{name="tracking"}
        values: 1x8
      - series: triage_service_info{name="address"}
        values: 1x8
      - series: triage_service_info{name="cancel"}
        values: 1x8
      - series: triage_service_info{name="claim"}
        values: 1x8
      - series: triage_service_info{name="agent"}
        values: 1x8
      - series: triage_service_info{name="dispatcher"}
        values: 1x8
      - series: triage_service_info{name="refund", instance="a"}
        values: 1 stale
      - series: triage_service_info{name="refund", instance="b"}
        values: 1 1 1 stale
    alert_rule_test:
      - { alertname: TriageServiceDown, eval_time: 3m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageServiceDown", alertstate="firing"})
        eval_time: 3m30s
        exp_samples: [{ labels: '{name="refund"}', value: 1 }]

  - name: a gateway answers with no figures from the database
    interval: 1m
    input_series:
      - series: triage_service_info{name="gateway"}
        values: 1x5
      - series: triage_approvals_pending
        values: 0 0 stale
    alert_rule_test:
      - { alertname: TriageDatabaseUnreadable, eval_time: 2m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageDatabaseUnreadable", alertstate="firing"})
        eval_time: 2m30s
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: intake stops on a busy shop
    interval: 1m
    input_series:
      - series: triage_tickets_accepted_total
        values: 0+1x40 40x40
    alert_rule_test:
      - { alertname: TriageIntakeSilent, eval_time: 69m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageIntakeSilent", alertstate="firing"})
        eval_time: 70m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: a shop that was as quiet at this time yesterday is not silent
    interval: 5m
    input_series:
      - series: triage_tickets_accepted_total
        values: 0x12 0+10x276 2760x12
    alert_rule_test:
      - { alertname: TriageIntakeSilent, eval_time: 24h35m, exp_alerts: [] }

  - name: refusals go on for five minutes, and a burst does not count
    interval: 15s
    input_series:
      - series: triage_http_refusals_total{status="503"}
        values: 0+30x30
      - series: triage_http_refusals_total{status="429"}
        values: 0+500x8 4000x22
    alert_rule_test:
      - { alertname: TriageRefusing, eval_time: 5m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageRefusing", alertstate="firing"})
        eval_time: 6m
        exp_samples: [{ labels: '{status="503"}', value: 1 }]

  - name: a topic's messages wait, and retries do not count
    interval: 30s
    input_series:
      - series: triage_outbox_oldest_age_seconds{topic="refund", state="waiting"}
        values: 0+30x5
      - series: triage_outbox_oldest_age_seconds{topic="claim", state="retrying"}
        values: 300x5
    alert_rule_test:
      - { alertname: TriageBacklog, eval_time: 1m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageBacklog", alertstate="firing"})
        eval_time: 1m30s
        exp_samples: [{ labels: '{topic="refund"}', value: 1 }]

  - name: calls fail for a minute, and then only wait for a pause to end
    interval: 1m
    input_series:
      - series: triage_outbox_messages{topic="refund", state="retrying"}
        values: 0 4x6
      - series: triage_writes_paused_seconds
        values: 0x3 60+60x3
    alert_rule_test:
      - { alertname: TriageCallsFailing, eval_time: 1m30s, exp_alerts: [] }
      - { alertname: TriageCallsFailing, eval_time: 6m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageCallsFailing", alertstate="firing"})
        eval_time: 2m
        exp_samples: [{ labels: '{topic="refund"}', value: 1 }]

  - name: a ticket stays at work, until a pause explains it
    interval: 1m
    input_series:
      - series: triage_ticket_oldest_age_seconds
        values: 0+60x15
      - series: triage_writes_paused_seconds
        values: 0x13 60 120
    alert_rule_test:
      - { alertname: TriageTicketsStuck, eval_time: 11m30s, exp_alerts: [] }
      - { alertname: TriageTicketsStuck, eval_time: 14m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageTicketsStuck", alertstate="firing"})
        eval_time: 12m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: the platform takes no replies
    interval: 1m
    input_series:
      - series: triage_outbox_oldest_age_seconds{topic="dispatcher", state="retrying"}
        values: 0+60x12
    alert_rule_test:
      - { alertname: TriageRepliesUndelivered, eval_time: 10m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageRepliesUndelivered", alertstate="firing"})
        eval_time: 11m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: a message is parked until it is replayed
    interval: 1m
    input_series:
      - series: triage_outbox_messages{topic="claim", state="parked"}
        values: 0 1 1 0
    alert_rule_test:
      - { alertname: TriageMessagesParked, eval_time: 0m, exp_alerts: [] }
      - { alertname: TriageMessagesParked, eval_time: 3m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageMessagesParked", alertstate="firing"})
        eval_time: 1m
        exp_samples: [{ labels: '{topic="claim"}', value: 1 }]

  - name: a write's result is unknown until it is settled, and two gateways raise one alert
    interval: 1m
    input_series:
      - series: triage_writes_unknown{instance="a"}
        values: 0 1 1 0
      - series: triage_writes_unknown{instance="b"}
        values: 0 1 1 0
    alert_rule_test:
      - { alertname: TriageWriteUnknown, eval_time: 0m, exp_alerts: [] }
      - { alertname: TriageWriteUnknown, eval_time: 3m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageWriteUnknown", alertstate="firing"})
        eval_time: 1m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: writes are left paused
    interval: 1m
    input_series:
      - series: triage_writes_paused_seconds
        values: 0+60x32
    alert_rule_test:
      - { alertname: TriageWritesPaused, eval_time: 30m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageWritesPaused", alertstate="firing"})
        eval_time: 31m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: an approval nears its expiry
    interval: 1m
    input_series:
      - series: triage_approvals_expiring
        values: 0 2
    alert_rule_test:
      - { alertname: TriageApprovalsExpiring, eval_time: 0m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageApprovalsExpiring", alertstate="firing"})
        eval_time: 1m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: a quarter of the cap goes within an hour, even across midnight, but not a trickle or with no cap
    interval: 1m
    input_series:
      - series: triage_payouts_today{currency="USD"}
        values: 6000 6000 0+500x8
      - series: triage_payouts_daily_cap{currency="USD"}
        values: 10000x10
      - series: triage_payouts_today{currency="EUR"}
        values: 7000+10x10
      - series: triage_payouts_daily_cap{currency="EUR"}
        values: 10000x10
      - series: triage_payouts_today{currency="GBP"}
        values: 0+10x10
      - series: triage_payouts_daily_cap{currency="GBP"}
        values: 0x10
    alert_rule_test:
      - { alertname: TriagePayoutsFast, eval_time: 7m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriagePayoutsFast", alertstate="firing"})
        eval_time: 8m
        exp_samples: [{ labels: '{currency="USD"}', value: 1 }]

  - name: payouts near the cap, and replicas do not add up
    interval: 1m
    input_series:
      - series: triage_payouts_today{currency="USD", instance="a"}
        values: 5000 8000 8001
      - series: triage_payouts_daily_cap{currency="USD", instance="a"}
        values: 10000x2
      - series: triage_payouts_today{currency="USD", instance="b"}
        values: 5000 8000 8001
      - series: triage_payouts_daily_cap{currency="USD", instance="b"}
        values: 10000x2
    alert_rule_test:
      - { alertname: TriagePayoutsNearCap, eval_time: 1m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriagePayoutsNearCap", alertstate="firing"})
        eval_time: 2m
        exp_samples: [{ labels: '{currency="USD"}', value: 1 }]

  - name: model spend nears the cap, and a passing reservation does not count
    interval: 1m
    input_series:
      - series: triage_model_spent_today_dollars
        values: 10 24 20 21x3
      - series: triage_model_daily_cap_dollars
        values: 25x6
    alert_rule_test:
      - { alertname: TriageModelSpendNearCap, eval_time: 2m, exp_alerts: [] }
      - { alertname: TriageModelSpendNearCap, eval_time: 4m30s, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageModelSpendNearCap", alertstate="firing"})
        eval_time: 5m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: half of the tracking requests start going to the agent
    interval: 5m
    input_series:
      - series: triage_requests_routed_total{route="tracking", tier="local"}
        values: 0+40x24 980+20x18
      - series: triage_requests_routed_total{route="agent", tier="local"}
        values: 0+5x24 145+25x18
      - series: triage_requests_routed_total{route="refund", tier="local"}
        values: 0+5x43
    alert_rule_test:
      - { alertname: TriageRouteDrift, eval_time: 2h30m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageRouteDrift", alertstate="firing"})
        eval_time: 3h
        exp_samples: [{ labels: '{route="agent"}', value: 1 }, { labels: '{route="tracking"}', value: 1 }]

  - name: the same change among a few requests is chance
    interval: 5m
    input_series:
      - series: triage_requests_routed_total{route="tracking", tier="local"}
        values: 0+4x24 96x18
      - series: triage_requests_routed_total{route="agent", tier="local"}
        values: 0x24 4+4x18
    alert_rule_test:
      - { alertname: TriageRouteDrift, eval_time: 3h, exp_alerts: [] }

  - name: precision is judged only on enough labels
    interval: 1m
    input_series:
      - series: triage_routing_live_precision_ratio
        values: 0.5 0.9 0.89
      - series: triage_routing_live_labels
        values: 29 30 36
    alert_rule_test:
      - { alertname: TriageLivePrecisionLow, eval_time: 0m, exp_alerts: [] }
      - { alertname: TriageLivePrecisionLow, eval_time: 1m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageLivePrecisionLow", alertstate="firing"})
        eval_time: 2m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: the agent answers without tools
    interval: 1m
    input_series:
      - series: triage_agent_steps_total{kind="tool"}
        values: 0+2x30 60x20
      - series: triage_agent_steps_total{kind="no_tool"}
        values: 0x30 2+2x19
    alert_rule_test:
      - { alertname: TriageAgentNotCallingTools, eval_time: 38m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageAgentNotCallingTools", alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: a few steps without a tool prove nothing
    interval: 1m
    input_series:
      - series: triage_agent_steps_total{kind="tool"}
        values: 0x30
      - series: triage_agent_steps_total{kind="no_tool"}
        values: 0x10 3x19
    alert_rule_test:
      - { alertname: TriageAgentNotCallingTools, eval_time: 30m, exp_alerts: [] }

  - name: the agent repeats itself, while its ordinary handovers do not count
    interval: 1m
    input_series:
      - series: triage_requests_routed_total{route="agent", tier="local"}
        values: 0+1x45
      - series: triage_handovers_total{reason="agent_repeated"}
        values: 0x30 1+1x14
      - series: triage_handovers_total{reason="agent_handed_over"}
        values: 0+1x45
    alert_rule_test:
      - { alertname: TriageAgentLooping, eval_time: 35m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageAgentLooping", alertstate="firing"})
        eval_time: 37m
        exp_samples: [{ labels: '{}', value: 1 }]

  - name: the model gives no answer
    interval: 1m
    input_series:
      - series: triage_handovers_total{reason="model_unavailable"}
        values: 0x15 1+1x4
    alert_rule_test:
      - { alertname: TriageModelUnavailable, eval_time: 17m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertname, alertstate, severity) (ALERTS{alertname="TriageModelUnavailable", alertstate="firing"})
        eval_time: 18m
        exp_samples: [{ labels: '{}', value: 1 }]
