// A model reviews what Helm or kustomize makes, and a check reads what authors wrote. So a finding cites the written statement.

import { citationKey, isBody, locationOfStatement, type Citation, type ReviewStatement } from "@adl/checker";
import { originsOf } from "@adl/compiler";
import { type Location, type PromptText } from "@adl/model";
import { hasHole } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import { writtenPathOf } from "../../files/helm.ts";
import { asWrittenIn } from "../source-lines.ts";
import type { Subjects } from "./subjects.ts";

export class Citations {
  private readonly bodiesByPath = new Map<string, PromptText[]>();
  private readonly twinsByPath = new Map<string, Map<string, ReviewStatement[]>>();
  private readonly origins = new Map<PromptText, readonly (Location | undefined)[]>();

  constructor(private readonly subjects: Subjects) {
    const { unrendered, project } = subjects.input;
    for (const resource of (unrendered ?? project).resources)
      if ("body" in resource && resource.body) appendTo(this.bodiesByPath, resource.file.path, resource.body);
  }

  of(statement: ReviewStatement): Citation {
    const written = (statement.source.file.origin === "rendered" && this.asWritten(statement)) || statement;
    const { source, text, context } = written;
    const { start } = locationOfStatement(written);
    const twins = this.twinsIn(source).get(citationKey(written)) ?? [];
    const repeat = twins.filter((twin) => locationOfStatement(twin).start < start).length;
    const isPage = !isBody(source) && source.content.text === source.file.text;
    return {
      file: this.subjects.pathOf(source),
      isPage: isPage || undefined,
      text,
      context,
      repeat: repeat || undefined,
    };
  }

  private statementsIn(texts: readonly PromptText[] = []): ReviewStatement[] {
    return texts.flatMap((text) => this.subjects.statements.of(text));
  }

  private twinsIn(source: PromptText): Map<string, ReviewStatement[]> {
    return getOrCompute(this.twinsByPath, source.file.path, () => {
      const twins = new Map<string, ReviewStatement[]>();
      for (const statement of this.statementsIn(this.bodiesByPath.get(source.file.path) ?? [source]))
        appendTo(twins, citationKey(statement), statement);
      return twins;
    });
  }

  private asWritten({ source, span, text }: ReviewStatement): ReviewStatement | undefined {
    const { input } = this.subjects;
    const { view } = input.project;
    const owner = this.subjects.ownerOf(source);
    const origin = getOrCompute(this.origins, source, () =>
      owner ? originsOf(view, owner, source.content.text, asWrittenIn([input], view)) : [],
    )[span.line];
    const inFile = this.statementsIn(this.bodiesByPath.get(origin?.file.path ?? writtenPathOf(source.file)));
    const atOrigin = inFile.findLast((other) => origin && locationOfStatement(other).start <= origin.start);
    const isSame = (other: ReviewStatement): boolean => other.text === text;
    if (atOrigin && (isSame(atOrigin) || (hasHole(atOrigin.text) && /[^\s\uFDD0]/.test(atOrigin.text))))
      return atOrigin;
    // An action has printed it, perhaps from a values file or a named template.
    return inFile.find(isSame) ?? this.statementsIn([...this.bodiesByPath.values()].flat()).find(isSame) ?? atOrigin;
  }
}
