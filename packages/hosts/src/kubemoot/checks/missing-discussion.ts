import { manifest } from "@adl/checker";
import { defineRule } from "@adl/model";

export const missingDiscussion = defineRule({
  id: "missing-discussion",
  severity: "warning",
  finds: "A Crew with no spec.discussion",
  why: "The operator deploys the gateway that clients talk to only if the key is there. Without it the crew takes no question, and a fitness run waits three minutes and ends in Error.",
  bad: { "crew.yaml": manifest("Crew", "name: homelab", "description: The homelab crew.") },
  good: { "crew.yaml": manifest("Crew", "name: homelab", "description: The homelab crew.", "discussion: {}") },
});
