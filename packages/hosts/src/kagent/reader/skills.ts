import { locationOf, quote, relatedTo, type FileContext } from "@adl/model";
import { hasHole, itemsOf, nodeAt, scalarAt, scalarsOf, type YamlNode, type YamlScalar } from "@adl/parser";

export const COMMIT_HASH = /^[0-9a-f]{40}$/;

/** No name of an image or a folder has these, so they mark what another tool or the reader fills in. */
const BLANK = /[{}<>$%]/;

function lastSegment(path: string): string {
  return path.split("/").findLast((segment) => segment !== "") ?? "";
}

/** Checks an Agent's skill references, and gives the folders that kagent unpacks them to, in its order. */
export function readSkillReferences(context: FileContext, skills: YamlNode | undefined): string[] {
  const folders: [at: YamlScalar, folder: string][] = scalarsOf(nodeAt(skills, "refs")).map((image) => [
    image,
    lastSegment(image.text.replace(/@.*/, "")).replace(/:.*/, ""),
  ]);
  for (const git of itemsOf(nodeAt(skills, "gitRefs"))) {
    const [name, path, url, ref] = ["name", "path", "url", "ref"].map((key) => scalarAt(git, key));
    if (ref && COMMIT_HASH.test(ref.text)) {
      context.report(
        "invalid-field",
        ref,
        "kagent hands a commit hash to git as a path, so the skill cannot be fetched",
        {
          help: "pin it with a tag",
        },
      );
    }
    if (path && /^\/|(?:^|\/)\.\.(?:\/|$)/.test(path.text))
      context.report("invalid-field", path, "the path must be relative and stay inside the repository");
    else if (name?.text) folders.push([name, name.text]);
    else if (path && lastSegment(path.text) !== "") folders.push([path, lastSegment(path.text)]);
    else if (url) folders.push([url, lastSegment(url.text.replace(/[?#].*/, "")).replace(/\.git$/, "")]);
  }
  for (const archive of itemsOf(nodeAt(skills, "s3Refs"))) {
    const [name, uri] = ["name", "uri"].map((key) => scalarAt(archive, key));
    if (name?.text) folders.push([name, name.text]);
    else if (uri?.text.startsWith("s3://"))
      folders.push([uri, lastSegment(uri.text).replace(/\.(?:zip|tgz|tar\.gz)$/, "")]);
  }

  const seen = new Map<string, YamlScalar>();
  for (const [at, folder] of folders) {
    if (hasHole(folder) || BLANK.test(folder)) continue;
    const first = seen.get(folder);
    if (!/^[\w.-]+$/.test(folder) || /^\.\.?$/.test(folder)) {
      context.report("invalid-field", at, `kagent cannot unpack a skill to the folder ${quote(folder)}`, {
        help: "use letters, digits, dots, hyphens and underscores",
      });
    } else if (first && context.branchAt(first.start) === context.branchAt(at.start)) {
      context.report(
        "invalid-field",
        at,
        `two skills would be unpacked to the folder ${quote(folder)}, so kagent never starts the agent`,
        {
          help: "give a git or S3 reference another name",
          related: relatedTo(locationOf(context.file, first), "the other one"),
        },
      );
    } else seen.set(folder, at);
  }
  return folders.map(([, folder]) => folder);
}
