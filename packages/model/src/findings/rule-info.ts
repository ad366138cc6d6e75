/** Files by path. A string is the body of a skill source. */
export type Example = string | Readonly<Record<string, string>>;

export type Severity = "error" | "warning" | "info";

/** What the manual, `adl explain` and the editor say about a rule. */
export interface RuleInfo {
  readonly id: string;
  readonly severity: Severity;
  /** One line. */
  readonly finds: string;
  readonly why: string;
  readonly bad: Example;
  readonly good: Example;
  /** The only targets that its errors stop. Without it, they stop all. */
  readonly stops?: readonly string[];
}
