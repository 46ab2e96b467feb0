# Prometheus alert rules for the runtime and its task queue. Add this file to rule_files.
# docs/runtime/observability.md says what to do when each fires.
groups:
  - name: resilience
    rules:
      # An average, since a breaker leaves the open state for each probe. For a
      # group it is the share of its keys, so one dead host does not fire it.
      - alert: ResilienceBreakerOpen
        expr: |
          sum without (state) (avg_over_time(resilience_circuit_breaker_state{state="open"}[5m]))
            / sum without (state) (avg_over_time(resilience_circuit_breaker_state[5m]))
            > 0.25
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: The circuit breaker of {{ $labels.system }} is open.

      - alert: ResilienceBulkheadSaturated
        expr: |
          rate(resilience_bulkhead_rejections_total[5m]) / sum without (outcome) (rate(resilience_calls_total[5m])) > 0.01
            or avg_over_time(resilience_bulkhead_in_use[5m]) / (resilience_bulkhead_capacity > 0) > 0.9
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The bulkhead of {{ $labels.system }} is saturated.

      - alert: ResilienceSettingsRejected
        expr: sum without (outcome) (increase(resilience_settings_updates_total{outcome="rejected"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: New settings for {{ $labels.system }} are invalid, and were not applied.

  # Every replica reports the gauges of the same table, so the rules merge replicas.
  - name: resilience-task-queue
    rules:
      - alert: ResilienceQueueStalled
        expr: max without (instance, pod) (resilience_task_queue_oldest_age_seconds) > 300
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: A due {{ $labels.kind }} task has waited {{ $value | humanizeDuration }} for a worker.

      - alert: ResilienceQueueUnreadable
        expr: max without (instance, pod) (resilience_task_queue_up) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No replica can read the task queue in schema {{ $labels.schema }}.

      # Longer than a rolling deploy, during which this state is expected.
      - alert: ResilienceTasksUndecodable
        expr: max without (instance, pod, state) (resilience_task_queue_depth{state="undecodable"}) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: No replica can decode {{ $value }} {{ $labels.kind }} tasks.

      - alert: ResilienceTasksFailed
        expr: max without (instance, pod, state) (resilience_task_queue_depth{state="failed"}) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} {{ $labels.kind }} tasks have failed."
