// Helm renders only templates. A source goes into a chart as plain text, so an action in it reaches the model unrendered.

import { codingAgentFolderOf, type Check } from "@adl/model";

/** Code comes first, so that an action in an example is passed over. */
const CODE_OR_ACTION = /^[ \t]*(`{3,}|~{3,})[^]*?(?:^[ \t]*\1|$(?![^]))|`[^`\n]*`|(\{\{[^{}\n]{1,300}\}\})/gm;
const OF_HELM = /(?<![\w)])\.(?:Values|Release|Chart|Capabilities|Files)\b|^\{\{-?\s*(?:include|tpl|template) /;
const BLOCK = /^\{\{-?\s*(?:if|range|with) /;

export const helmActionInSource: Check = {
  body({ text, use, context }, report) {
    if ((use.format !== "source" && use.format !== "skill-md") || !text.includes("{{")) return;
    const { environment, file } = context;
    if (codingAgentFolderOf(environment, file.path) !== undefined) return;
    const isForChart =
      environment.config.targets?.helm !== undefined || context.exists(`${environment.root}/Chart.yaml`);
    for (const { 2: action, index } of text.matchAll(CODE_OR_ACTION)) {
      if (action === undefined || !OF_HELM.test(action)) continue;
      // Away from a chart, the text may be teaching Helm.
      if (!isForChart && !(use.format === "source" && BLOCK.test(action))) continue;
      const effect = BLOCK.test(action)
        ? "this action, and the text under it whatever the values are"
        : "this action as it is";
      report(
        { start: index, end: index + action.length },
        `Helm does not render a source, so the model reads ${effect}`,
        {
          help: "move the text into a manifest under templates/, or put an example of Helm in backticks",
        },
      );
    }
  },
};
