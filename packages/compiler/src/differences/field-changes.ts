// The fields of a resource or a configuration that are not its text, such as a restriction or a permission.

import { CREW_LABEL, type Resource, type SourceFile } from "@adl/model";
import { scalarAt, type YamlNode, type YamlScalar } from "@adl/parser";
import { findSecretsInFile, isRandom, redactSecrets, saysSecret, type Secret } from "@adl/secrets";

/** Each entry is a value after its path, as in `tools: shell`. */
export interface FieldDifference {
  /** The fields give or limit what a model may do. */
  readonly areRights: boolean;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** Each field as it is, and as it may be shown. */
export type Fields = ReadonlyMap<string, string>;

/** A value here may be a credential that nothing around it gives away. */
const PRIVATE = /(?:^|\.)(?:env|headers|headersFrom|notSecrets|stringData)\b/;
/** These are known to give no right. Any other field may, so it is shown with the rights. */
const HARMLESS =
  /^(?:(?:declarative\.|kiro\.|kagent\.)?(?:model\w*|temperature|maxTokens|think|a2a\w*|stream)|tags|examples|license|version|compatibility|argument-hint|when_to_use|metadata|triageSummary|discussRelevance|discussKeywords|welcomeMessage|deployment\.(?:replicas|resources)|budgets|rules|hosts|crew|targets|order|\$schema)\b/;
/** Their words mean something only together and in order. */
const COMMAND_LINE = /(?:^|\.)(?:args|command|cmd)$/;
const URL_LOGIN = /(?<=:\/\/[^\s:/@]*:)[^\s/@]+(?=@)/g;
/** In a command line, a header or a URL. It takes only the name, since a value may hold another pair. */
const NAMED_VALUE =
  /(?<![\w-])([\w-]+)(?=(=|: (?:Bearer |Basic |token )?|(?<=(?<![\w-])--[\w-]+) (?!-))("[^"]*"|'[^']*'|[^\s&;"']+))/g;
/** A flag, or a word that turns something on or off. To hide one would hide a change of rights. */
const SWITCH = /^(?:true|false|none|o(?:n|ff)|(?:en|dis)abled|required|optional|--[a-z]+(?:-[a-z]+)*)$/i;
/** What may be a credential in a command line, though nothing around it says so. */
const LONG_WORD = /[\w+!#%^~-]{12,}/g;
const HIDDEN = "…";

/** Rights come first. */
export function fieldDifferences(old: Fields, fresh: Fields): FieldDifference[] {
  return [true, false].flatMap((areRights) => {
    const onlyIn = (own: Fields, other: Fields): string[] =>
      [...own].flatMap(([field, shown]) => (other.has(field) || HARMLESS.test(field) === areRights ? [] : shown));
    const [removed, added] = [onlyIn(old, fresh), onlyIn(fresh, old)];
    return removed.length + added.length > 0 ? { areRights, removed, added } : [];
  });
}

/** Without what other parts of a difference show: its name, description, text, modules and plain lists of tools. */
export function fieldsOfResource(resource: Resource): Fields {
  const { kind, document, format, file, deployed } = resource;
  const named = kind === "agent" && resource.joinsCrew ? [...resource.promptRefs, ...resource.enabledTools] : [];
  const body = "body" in resource ? resource.body : undefined;
  const shownAt = [...named.map(({ start }) => start), ...(body?.content.text ? [body.content.fileStart(0)] : [])];
  const shown = [
    "name",
    "kind",
    "apiVersion",
    "status",
    "metadata.name",
    ...(format === "manifest" ? [`metadata.labels.${CREW_LABEL}`, "metadata.labels.helm.sh/chart"] : ["crew"]),
  ];
  if (kind === "skill" || kind === "agent") shown.push("description", "order");
  // The environment may have replaced the list.
  if (kind === "agent" && resource.joinsCrew && resource.enabledTools.length > 0) shown.push("enabledTools");
  const own = fieldsIn(
    file,
    document,
    (path, node) =>
      shown.includes(path) ||
      (node.kind === "scalar" && shownAt.some((offset) => node.start <= offset && offset <= node.end)),
  );
  if (format !== "source") return own;
  // A source's fields are named as in its manifest, so that an import changes none.
  const asInManifest = (field: string): string => field.replace(/^(?=(?:namespace|labels|annotations)\b)/, "metadata.");
  const ofChart = deployed
    ? fieldsOfResource({ ...resource, ...deployed, format: "manifest", body: undefined } as Resource)
    : [];
  return new Map([
    ...Array.from(own, ([field, masked]) => [asInManifest(field), asInManifest(masked)] as const),
    ...ofChart,
  ]);
}

/** A mapping in a list, such as a server or a permission, stays on one line, so that each part is seen with the rest. */
export function fieldsIn(
  file: SourceFile,
  root: YamlNode | undefined,
  isShownElsewhere: (path: string, node: YamlNode) => boolean = () => false,
): Fields {
  const fields = new Map<string, string>();
  let secrets: readonly Secret[] | undefined;
  // The file still has each value beside its name, which a line of the report may not.
  const masked = ({ text, start, end }: YamlScalar, path: string, before: string): string => {
    if (SWITCH.test(text) || (/tokens\b/i.test(before) && /^\d+$/.test(text))) return text;
    if (
      (PRIVATE.test(path) && !path.endsWith(".name")) ||
      saysSecret(before) ||
      saysSecret(path.split(".").slice(-2).join("."))
    )
      return HIDDEN;
    const within = (secrets ??= findSecretsInFile(file.text)).filter((each) => each.start < end && start < each.end);
    if (!within.every(({ value }) => text.includes(value))) return HIDDEN;
    const rest = within
      .reduce((hidden, { value }) => hidden.replaceAll(value, HIDDEN), text)
      .replace(URL_LOGIN, HIDDEN);
    const shown = withoutNamedSecrets(rest);
    const isCommand = COMMAND_LINE.test(path) || text.includes("://");
    return isCommand
      ? shown.replace(LONG_WORD, (word) => (isRandom(word) && !/^[\da-f-]+$/.test(word) ? HIDDEN : word))
      : shown;
  };
  const write = (node: YamlNode, path: string, masks: boolean, before = path.split(".").at(-1) ?? ""): string => {
    if (node.kind === "scalar") return masks ? masked(node, path, before) : JSON.stringify(node.text);
    if (node.kind === "map") {
      const entries = node.entries.map(({ key, value }) => {
        const name = (key.text === "value" && scalarAt(node, "name")?.text) || key.text;
        return `${key.text}: ${write(value, `${path}.${key.text}`, masks, name)}`;
      });
      return `{${entries.join(", ")}}`;
    }
    const items = node.items.map((item, at) => {
      const previous = node.items[at - 1];
      return write(
        item,
        path,
        masks,
        previous?.kind === "scalar" && /^-[\w-]+$/.test(previous.text) ? previous.text : before,
      );
    });
    return `[${items.join(", ")}]`;
  };
  const add = (path: string, node: YamlNode, isItem: boolean): void => {
    if (isShownElsewhere(path, node)) return;
    if (node.kind === "map" && !isItem && (node.entries.length > 0 || path === ""))
      for (const { key, value } of node.entries)
        add(path === "" ? (key.text === "spec" ? "" : key.text) : `${path}.${key.text}`, value, false);
    else if (node.kind === "list" && !isItem && node.items.length > 0 && !COMMAND_LINE.test(path))
      for (const item of node.items) add(path, item, true);
    else fields.set(`${path}: ${write(node, path, false)}`, redactSecrets(`${path}: ${write(node, path, true)}`));
  };
  if (root) add("", root, false);
  return fields;
}

/** Hides each value whose name says that it is secret, as in `--password word`. */
function withoutNamedSecrets(text: string): string {
  let [shown, end] = ["", 0];
  for (const { 1: name = "", 2: link = "", 3: value = "", index } of text.matchAll(NAMED_VALUE)) {
    if (index < end || !saysSecret(name) || SWITCH.test(value)) continue;
    shown += text.slice(end, index) + name + link + HIDDEN;
    end = index + name.length + link.length + value.length;
  }
  return shown + text.slice(end);
}
