// What a tool's name says about it, where no list does.

import type { Catalogue } from "@adl/model";
import { wordOf } from "@adl/parser";

/** "pods" for pods_log. Nothing for get_pod, since tools of every server start with such verbs. */
export function familyOfTool(name: string): string | undefined {
  const first = /^([a-z\d]+)_[a-z]/.exec(name)?.[1];
  const { form, verb } = wordOf(first ?? "").kind;
  return first === undefined || (form === "base" && (verb === "only" || verb === "mostly")) || WRITING.test(first)
    ? undefined
    : first;
}

const WRITING =
  /^(?:create|update|delete|remove|drop|destroy|purge|install|uninstall|upgrade|scale|restart|reboot|patch|apply|write|insert|cancel|drain|cordon|evict|terminate|kill|merge|push|rollback|revoke|reset)$/;
const READING =
  /^(?:get|list|read|show|describe|search|find|query|check|view|preview|status|history|log|logs|info|plan|diff|count|stats|dry)$/;

/** Whether the catalogue, or else the name, says that a tool changes something. */
export function toolWrites(catalogue: Catalogue, name: string): boolean {
  const listed = catalogue.named(name);
  if (listed.some(({ isReadOnly }) => isReadOnly === true)) return false;
  if (listed.some(({ isReadOnly, risk }) => isReadOnly === false || risk === "destructive")) return true;
  const parts = name.toLowerCase().split(/[-_.]/);
  return parts.length > 1 && parts.some((part) => WRITING.test(part)) && !parts.some((part) => READING.test(part));
}
