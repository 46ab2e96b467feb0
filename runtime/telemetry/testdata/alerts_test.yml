# Unit tests for promtool. "0x9" is ten samples of 0, and "0+5x9" ten that grow by 5.
rule_files: [../alerts.yml]
evaluation_interval: 1m

tests:
  - name: breaker
    interval: 1m
    input_series:
      # An outage from minute 10 to 19, in which one scrape meets a probe.
      - {series: 'resilience_circuit_breaker_state{system="outage", state="closed"}', values: 1x9 0x9 1x10}
      - {series: 'resilience_circuit_breaker_state{system="outage", state="half-open"}', values: 0x13 1 0x15}
      - {series: 'resilience_circuit_breaker_state{system="outage", state="open"}', values: 0x9 1x3 0 1x4 0x10}
      # Opened once, and half-open since for lack of calls.
      - {series: 'resilience_circuit_breaker_state{system="idle", state="closed"}', values: 1x9 0x20}
      - {series: 'resilience_circuit_breaker_state{system="idle", state="half-open"}', values: 0x10 1x19}
      - {series: 'resilience_circuit_breaker_state{system="idle", state="open"}', values: 0x9 1 0x19}
      # Groups: 3 dead hosts of 100, and no key yet.
      - {series: 'resilience_circuit_breaker_state{system="webhooks", state="closed"}', values: 97x30}
      - {series: 'resilience_circuit_breaker_state{system="webhooks", state="open"}', values: 3x30}
      - {series: 'resilience_circuit_breaker_state{system="empty", state="closed"}', values: 0x30}
      - {series: 'resilience_circuit_breaker_state{system="empty", state="open"}', values: 0x30}
    alert_rule_test:
      - {alertname: ResilienceBreakerOpen, eval_time: 11m}
      - alertname: ResilienceBreakerOpen
        eval_time: 12m
        exp_alerts: &breaker_open
          - exp_labels: {system: outage, severity: critical}
            exp_annotations: {summary: The circuit breaker of outage is open.}
      - {alertname: ResilienceBreakerOpen, eval_time: 14m, exp_alerts: *breaker_open}
      - {alertname: ResilienceBreakerOpen, eval_time: 25m}

  - name: bulkhead
    interval: 1m
    input_series:
      - {series: 'resilience_calls_total{system="rejecting", outcome="success"}', values: 0+950x20}
      - {series: 'resilience_calls_total{system="rejecting", outcome="full"}', values: 0+50x20}
      - {series: 'resilience_bulkhead_rejections_total{system="rejecting"}', values: 0+50x20}
      - {series: 'resilience_bulkhead_in_use{system="rejecting"}', values: 10x20}
      - {series: 'resilience_bulkhead_capacity{system="rejecting"}', values: 10x20}
      # Bursts reject calls, but no scrape meets one.
      - {series: 'resilience_calls_total{system="bursty", outcome="success"}', values: 0+1000x20}
      - {series: 'resilience_bulkhead_rejections_total{system="bursty"}', values: 0+50x20}
      # Callers wait, and none is rejected yet.
      - {series: 'resilience_bulkhead_in_use{system="queueing"}', values: 10x20}
      - {series: 'resilience_bulkhead_capacity{system="queueing"}', values: 10x20}
      # A task backlog holds its share of the permits, and 0.1% of calls are rejected.
      - {series: 'resilience_calls_total{system="backlog", outcome="success"}', values: 0+1000x20}
      - {series: 'resilience_bulkhead_rejections_total{system="backlog"}', values: 0+1x20}
      - {series: 'resilience_bulkhead_in_use{system="backlog"}', values: 8x20}
      - {series: 'resilience_bulkhead_capacity{system="backlog"}', values: 10x20}
      # Its bulkhead was removed in minute 3.
      - {series: 'resilience_bulkhead_in_use{system="unlimited"}', values: 5x2 0x17}
      - {series: 'resilience_bulkhead_capacity{system="unlimited"}', values: 10x2 0x17}
    alert_rule_test:
      - {alertname: ResilienceBulkheadSaturated, eval_time: 4m}
      - alertname: ResilienceBulkheadSaturated
        eval_time: 10m
        exp_alerts:
          - exp_labels: {system: rejecting, severity: warning}
            exp_annotations: {summary: The bulkhead of rejecting is saturated.}
          - exp_labels: {system: bursty, severity: warning}
            exp_annotations: {summary: The bulkhead of bursty is saturated.}
          - exp_labels: {system: queueing, severity: warning}
            exp_annotations: {summary: The bulkhead of queueing is saturated.}

  - name: settings
    interval: 1m
    input_series:
      - {series: 'resilience_settings_updates_total{system="bank", outcome="applied"}', values: 0 1x80}
      - {series: 'resilience_settings_updates_total{system="bank", outcome="rejected"}', values: 0x9 1x70}
    alert_rule_test:
      - {alertname: ResilienceSettingsRejected, eval_time: 9m}
      - alertname: ResilienceSettingsRejected
        eval_time: 10m
        exp_alerts:
          - exp_labels: {system: bank, severity: warning}
            exp_annotations: {summary: "New settings for bank are invalid, and were not applied."}
      - {alertname: ResilienceSettingsRejected, eval_time: 75m}

  - name: stalled queue
    interval: 1m
    input_series:
      - {series: 'resilience_task_queue_oldest_age_seconds{schema="shop", kind="confirm", instance="a"}', values: 0+60x15 0x5}
      - {series: 'resilience_task_queue_oldest_age_seconds{schema="shop", kind="confirm", instance="b"}', values: 0+60x15 0x5}
      - {series: 'resilience_task_queue_oldest_age_seconds{schema="shop", kind="export", instance="a"}', values: 200x20}
    alert_rule_test:
      - {alertname: ResilienceQueueStalled, eval_time: 10m}
      - alertname: ResilienceQueueStalled
        eval_time: 11m
        exp_alerts:
          - exp_labels: {schema: shop, kind: confirm, severity: critical}
            exp_annotations: {summary: A due confirm task has waited 11m 0s for a worker.}
      - {alertname: ResilienceQueueStalled, eval_time: 16m}

  - name: unreadable queue
    interval: 1m
    input_series:
      - {series: 'resilience_task_queue_up{schema="shop", instance="a"}', values: 0x20}
      - {series: 'resilience_task_queue_up{schema="shop", instance="b"}', values: 1x9 0x10}
    alert_rule_test:
      - {alertname: ResilienceQueueUnreadable, eval_time: 14m}
      - alertname: ResilienceQueueUnreadable
        eval_time: 15m
        exp_alerts:
          - exp_labels: {schema: shop, severity: critical}
            exp_annotations: {summary: No replica can read the task queue in schema shop.}

  - name: undecodable and failed tasks
    interval: 1m
    input_series:
      - {series: 'resilience_task_queue_depth{schema="shop", kind="confirm", state="due"}', values: 9x40}
      - {series: 'resilience_task_queue_depth{schema="shop", kind="confirm", state="undecodable"}', values: 4x20 0x20}
      - {series: 'resilience_task_queue_depth{schema="shop", kind="refund", state="undecodable"}', values: 2x40}
      - {series: 'resilience_task_queue_depth{schema="shop", kind="refund", state="failed"}', values: 0x4 3x4 0x30}
    alert_rule_test:
      - {alertname: ResilienceTasksUndecodable, eval_time: 29m}
      - alertname: ResilienceTasksUndecodable
        eval_time: 30m
        exp_alerts:
          - exp_labels: {schema: shop, kind: refund, severity: warning}
            exp_annotations: {summary: No replica can decode 2 refund tasks.}
      - alertname: ResilienceTasksFailed
        eval_time: 5m
        exp_alerts:
          - exp_labels: {schema: shop, kind: refund, severity: warning}
            exp_annotations: {summary: 3 refund tasks have failed.}
      - {alertname: ResilienceTasksFailed, eval_time: 10m}
