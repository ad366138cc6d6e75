import { defineRule } from "@adl/model";
import { findSecrets, undeclaredSecrets } from "@adl/secrets";
import { lines } from "./examples.ts";
import { everyModelText } from "./model-text.ts";

export const secretInPrompt = defineRule({
  id: "secret-in-prompt",
  severity: "error",
  finds: "A credential in text that goes to a model",
  why: "It ends up in a ConfigMap, in logs and at the model's provider, and the model may repeat it. Reports never show the credential. A password that a person could have made up as a sample is a warning. Silencing this rule does not let one into a build: only the setting notSecrets does.",
  bad: lines(`ALWAYS log in at postgres://report:${["t7Kq", "2vXw9z"].join("-")}@db/orders`),
  good: lines("ALWAYS log in with the password in $DB_PASSWORD"),
  ...everyModelText((text, report, { environment }) => {
    for (const secret of undeclaredSecrets(findSecrets(text), environment.config.notSecrets)) {
      report(secret, `this looks like ${secret.kind}, and would be sent to the model`, {
        help: "revoke it, and give the tool its credential through a Secret; if it is no secret, list it under notSecrets in adl.config.json",
        severity: secret.mayBeSample ? "warning" : undefined,
      });
    }
  }),
});
