import { text, type Schema, type TextSchema } from "./schema.ts";

export const DNS_LABEL: NonNullable<TextSchema["pattern"]> = {
  test: /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/,
  expects: "lower-case letters, digits and hyphens, with a letter or digit at each end",
};

export const DNS_SUBDOMAIN: NonNullable<TextSchema["pattern"]> = {
  test: /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/,
  expects: "lower-case letters, digits, hyphens and dots, with a letter or digit at each end",
};

export const labelValue = text({
  max: 63,
  pattern: {
    test: /^(?:[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)?$/,
    expects: "letters, digits, hyphens, underscores and dots, with a letter or digit at each end",
  },
});

/** `<name>.txt` must fit a ConfigMap key. */
export const skillName = text({ max: 249, pattern: DNS_SUBDOMAIN });

export function namespaceName(doc: string): Schema {
  return text({ max: 63, pattern: DNS_LABEL, doc });
}

export function webAddress(doc: string): Schema {
  return text({ pattern: { test: /^https?:\/\/\S+$/, expects: "a URL that starts with https:// or http://" }, doc });
}
