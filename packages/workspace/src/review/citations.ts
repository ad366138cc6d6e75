// A model reviews what Helm or kustomize makes, and a check reads what authors wrote. So a finding cites the written statement.

import { citationKey, isBody, locationOfStatement, type Citation, type ReviewStatement } from "@adl/checker";
import { originsOf } from "@adl/compiler";
import { appendTo, getOrCompute, type PromptText } from "@adl/model";
import { writtenPathOf } from "../files/helm.ts";
import { asWrittenIn } from "../operations/source-lines.ts";
import type { Subjects } from "./subjects.ts";

export class Citations {
  private readonly written = new Map<ReviewStatement, ReviewStatement>();
  private textsByPath: Map<string, PromptText[]> | undefined;

  constructor(private readonly subjects: Subjects) {}

  of(statement: ReviewStatement): Citation {
    const written = getOrCompute(this.written, statement, () => this.asWritten(statement) ?? statement);
    const { source, text, context } = written;
    const twins = this.statementsIn(source.file.path, source).filter((other) => citationKey(other) === citationKey(written));
    const isPage = !isBody(source) && source.content.text === source.file.text;
    const repeat = twins.indexOf(written);
    return { file: this.subjects.pathOf(source), isPage: isPage || undefined, text, context, repeat: repeat > 0 ? repeat : undefined };
  }

  private statementsIn(path: string, fallback?: PromptText): ReviewStatement[] {
    const { unrendered, project } = this.subjects.input;
    if (!this.textsByPath) {
      this.textsByPath = new Map();
      for (const resource of (unrendered ?? project).resources)
        if ("body" in resource && resource.body) appendTo(this.textsByPath, resource.file.path, resource.body);
    }
    return (this.textsByPath.get(path) ?? [fallback ?? []].flat()).flatMap((text) => this.subjects.statements.of(text));
  }

  private asWritten(statement: ReviewStatement): ReviewStatement | undefined {
    const { input } = this.subjects;
    if (!input.unrendered) return undefined;
    const { source, span } = statement;
    const owner = this.subjects.ownerOf(source);
    const { view } = input.project;
    const origin = owner && originsOf(view, owner, source.content.text, asWrittenIn([input], view))[span.line];
    const isSame = (other: ReviewStatement): boolean => other.text === statement.text;
    const inFile = this.statementsIn(origin?.file.path ?? writtenPathOf(source.file));
    const atOrigin = inFile.find((other) => {
      const { start, end } = locationOfStatement(other);
      return origin !== undefined && start <= origin.start && origin.start < end;
    });
    if (atOrigin && isSame(atOrigin)) return atOrigin;
    // An action may have printed it from a values file or a named template.
    const isPrinted = !atOrigin || !/[^\s\uFDD0]/.test(atOrigin.text);
    const printed = isPrinted && [...(this.textsByPath?.keys() ?? [])].flatMap((path) => this.statementsIn(path)).find(isSame);
    return inFile.find(isSame) ?? (printed || atOrigin);
  }
}
