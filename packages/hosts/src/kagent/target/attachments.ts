// How the skills that a build writes are attached to an agent: as images, from git or from S3.

import type { Emitter, ProjectView } from "@adl/model";
import { COMMIT_HASH } from "../reader/skills.ts";
import { isOldKagent, kagentSettingsOf } from "../settings.ts";

/** A skill's name and the tag of its image. */
export type BuiltSkill = readonly [name: string, tag: string];

export interface Attachment {
  /** The value of `spec.skills`. */
  readonly skills: object;
  /** What the user must do before the agents can start. */
  readonly step: string;
}

const joined = (...parts: string[]): string =>
  parts
    .map((part) => part.replace(/^\.(?:\/|$)|\/$/g, ""))
    .filter((part) => part !== "")
    .join("/");

export function attachmentOf(
  { environment: { config } }: ProjectView,
  built: readonly BuiltSkill[],
  out: Emitter,
): Attachment | undefined {
  const { registry, git, s3 } = kagentSettingsOf(config);
  if ([registry, git, s3].filter(Boolean).length > 1)
    out.fail(undefined, "skills are attached in one way, so set only one of kagent.registry, kagent.git and kagent.s3");
  if (registry !== undefined) {
    const refs = built.map(([name, tag]) => joined(registry, `${name}:${tag}`));
    return { skills: { refs }, step: `Push the images to ${joined(registry)}` };
  }
  if (git) {
    const { url, ref, path = "", authSecret } = git;
    if (COMMIT_HASH.test(ref ?? ""))
      out.fail(undefined, "kagent cannot fetch a commit hash, so kagent.git.ref must be a tag or a branch");
    const gitRefs = built.map(([name]) => ({ url, ref, path: joined(path, "skills", name) }));
    return {
      skills: { gitRefs, gitAuthSecretRef: authSecret && { name: authSecret } },
      step: `Commit the output folder as ${joined(path) || "the root"} of the repository`,
    };
  }
  if (!s3) return undefined;
  if (isOldKagent(config)) out.fail(undefined, "kagent.s3 needs kagent 0.10 or later, and kagent.version is earlier");
  const s3Refs = built.map(([name]) => ({ uri: joined(s3.uri, `${name}.zip`), region: s3.region }));
  return { skills: { s3Refs }, step: `Copy the files of archives/ to ${joined(s3.uri)}` };
}
