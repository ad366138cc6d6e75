// A whole host, as docs/architecture.md says to write one. Its agents are `bots/*.bot` files that hold only a prompt.
import { expandBody, systemPrompt } from "@adl/compiler";
import { addAgent, defineRule, fileNameOf, fileResource, forAgentsOf, type Host } from "@adl/model";
import { FileSlice } from "@adl/parser";

const longName = defineRule({
  id: "long-bot-name",
  severity: "error",
  finds: "A bot whose name has more than eight characters",
  why: "Toy does not start it.",
  bad: { "bots/much-too-long.bot": "ALWAYS help" },
  good: { "bots/helper.bot": "ALWAYS help" },
  resource: {
    agent: forAgentsOf("toy", (agent, _, report) => {
      if (agent.name.length > 8) report(agent, "this name is too long for Toy");
    }),
  },
});

export const toy: Host = {
  name: "toy",
  title: "Toy",
  files: [
    {
      matches: (path) => /\/bots\/[^/]+\.bot$/i.test(path),
      read(context) {
        const { path, text } = context.file;
        const name = { text: fileNameOf(path).slice(0, -".bot".length), start: 0, end: 0 };
        addAgent(context, fileResource(context, "agent-file", name), {
          host: "toy",
          typeName: "Toy bot",
          body: context.readBody(new FileSlice(text), { role: "prompt", format: "agent-file" }),
        });
      },
    },
  ],
  rules: [longName],
  agents: { prompt: (project, agent) => ({ text: `You are ${agent.name}.\n${systemPrompt(project, agent)}` }) },
  targets: [
    {
      name: "toy",
      emit(crews, out) {
        for (const crew of crews)
          for (const { name, body } of crew.skills) out.file(crew, `${name}.trick`, expandBody(crew.view, body));
      },
    },
  ],
};
