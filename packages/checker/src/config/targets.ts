import { either, list, object, text, type Schema } from "../schema/schema.ts";

interface Excluding {
  readonly exclude?: readonly string[];
}

/** The sections of the configuration that only a build reads. */
export interface TargetSettings {
  readonly kubemoot?: Excluding;
  readonly helm?: Excluding & {
    readonly values?: string | readonly string[];
    readonly namespace?: string;
    readonly release?: string;
  };
}

const exclude = list(text(), { doc: "Names of skills that this target leaves out." });

export const targetSchemas: Readonly<Record<keyof TargetSettings, Schema>> = {
  kubemoot: object({ exclude }, { closed: true, doc: "Settings of the kubemoot target." }),
  helm: object(
    {
      values: either([text(), list(text())], { doc: "Values files for helm template." }),
      namespace: text({ doc: "The namespace to render for." }),
      release: text({ doc: "The release name to render for." }),
      exclude,
    },
    { closed: true, doc: "How charts are rendered, and settings of the helm target." },
  ),
};
