apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata:
  name: incident-lead
  labels:
    kubemoot.ai/crew: on-call
spec:
  description: Asks the right specialists and gives the engineer one answer.
  discussRole: coordinator
  discussChannels: [incidents]
  promptRefs: [ground-rules, lead-role]
  deployment:
    env:
      # The lead only delegates. Without this, an agent that lists no tools is offered all of them.
      - name: KUBEMOOT_GATEWAY_ENABLED
        value: "false"
---
apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata:
  name: cluster-inspector
  labels:
    kubemoot.ai/crew: on-call
spec:
  description: Reads pods, events, logs and rollouts.
  discussRole: tooler
  discussChannels: [incidents]
  promptRefs: [ground-rules, tool-discipline, inspector-role]
  enabledTools: [list_pods, get_resource, list_events, read_logs, roll_back]
---
apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata:
  name: metrics-reader
  labels:
    kubemoot.ai/crew: on-call
spec:
  description: Reads latency, error and usage metrics over time.
  discussRole: tooler
  discussChannels: [incidents]
  promptRefs: [ground-rules, tool-discipline, metrics-role]
  enabledTools: [query_instant, query_range]
