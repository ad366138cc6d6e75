/** Input past one of these is refused quickly. All are far above real use. */
export const LIMITS = {
  fileBytes: 32 * 1024 * 1024,
  /** Lines and inline rules in one ADL body. */
  statements: 250_000,
  /** Levels of rules and lists in ADL, of collections in YAML, of blocks in a template, and of INCLUDE. */
  nesting: 100,
  /** Nodes that aliases add to one YAML document. */
  aliasedNodes: 100_000,
  /** Characters of one body once every INCLUDE is expanded. */
  expandedLength: 8 * 1024 * 1024,
} as const;
