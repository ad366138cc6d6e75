// What Kubernetes asks of the Service and the pod that an operator makes for an agent.

import { list, object, text } from "@adl/model";

export const SERVICE_NAME = {
  test: /^[a-z](?:[a-z0-9-]*[a-z0-9])?$/,
  expects: "lower-case letters, digits and hyphens, with a letter first, since it also names a Service",
};

export const serviceName = text({ max: 63, pattern: SERVICE_NAME });

export const envVariables = list(
  object({ name: text({ min: 1 }), value: text(), valueFrom: object({}) }, { required: ["name"] }),
);
