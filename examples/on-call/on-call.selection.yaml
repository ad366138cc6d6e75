questions:
  - ask: Why does the payments pod keep restarting?
    skills: [crash-loop]
    agents: [cluster-inspector]
  - ask: Checkout got slower after the last deploy. Where is the time going?
    skills: [slow-requests]
    agents: [metrics-reader]
  - ask: How many nodes does the cluster have?
    skills: []
