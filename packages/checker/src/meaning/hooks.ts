import {
  locate,
  quote,
  relatedTo,
  type Body,
  type Details,
  type Directive,
  type Location,
  type ParsedBody,
  type ProjectReport,
  type ProjectView,
  type Rule,
} from "@adl/model";
import { lineEndAt, type Span } from "@adl/parser";
import { findClashes, type Clash, type Clashes } from "./clashes.ts";
import { clashesBetweenModules, clashesWithCrew, clashesWithFragments, placeIn } from "./composition.ts";

export interface ClashWording extends Details {
  readonly message: string;
  /** Describes the earlier of the two places. */
  readonly other: string;
}

export function wordsOf({ body, start, end }: Directive): string {
  return quote(body.content.text.slice(start, Math.min(end, start + 2000)));
}

export function firstLineOf({ body, start, end }: Directive): Span {
  return { start, end: start + lineEndAt(body.content.text.slice(start, end), 0) };
}

/** The hooks of a rule about one kind of clash, in a single prompt and wherever prompts are put together. */
export function clashHooks(
  kind: keyof Clashes,
  describe: (clash: Clash) => ClashWording,
): Pick<Rule, "body" | "project"> {
  const related = ({ earlier }: Clash, label: string): Details["related"] =>
    relatedTo(locate(earlier.body, firstLineOf(earlier)), label);
  const reportAll = (
    clashes: readonly Clash[],
    place: (directive: Directive) => Location,
    report: ProjectReport,
    where: string,
  ): void => {
    for (const clash of clashes) {
      const { message, help, other } = describe(clash);
      report(place(clash.later), message, { help, related: related(clash, other + where) });
    }
  };
  const withFragments = ({ body }: { readonly body: Body }, project: ProjectView, report: ProjectReport): void => {
    reportAll(clashesWithFragments(project, body)[kind], (later) => placeIn(body, later), report, "");
  };
  const ownPlace = (later: Directive): Location => locate(later.body, later);
  return {
    body(body, report) {
      for (const clash of clashesIn(body)[kind]) {
        const { message, help, other, fix } = describe(clash);
        report(clash.later, message, { help, fix, related: related(clash, other) });
      }
    },
    project: {
      module: withFragments,
      fragment: withFragments,
      skill(skill, project, report) {
        if (skill.format === "skill-md") return;
        withFragments(skill, project, report);
        if (kind !== "repeats")
          reportAll(clashesWithCrew(project, skill)[kind], ownPlace, report, ", for the same agents");
      },
      agent(agent, project, report) {
        reportAll(
          clashesBetweenModules(project, agent)[kind],
          ownPlace,
          report,
          ", in a module that the same agent loads",
        );
      },
    },
  };
}

const clashesByBody = new WeakMap<ParsedBody, Clashes>();

function clashesIn(body: ParsedBody): Clashes {
  const clashes = clashesByBody.get(body) ?? findClashes(body.symbols.directives);
  clashesByBody.set(body, clashes);
  return clashes;
}
