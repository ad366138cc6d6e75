apiVersion: kubemoot.ai/v1alpha1
kind: Crew
metadata:
  name: on-call
spec:
  description: Helps the engineer on call find out why a Kubernetes workload is failing or slow.
  discussion:
    enabled: true
