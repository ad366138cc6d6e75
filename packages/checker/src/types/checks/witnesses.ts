// The places that a finding about a use is reported at, and points to.

import type { Place, TypeProblem } from "../problem.ts";
import type { Subject, Use } from "../subjects.ts";

const MOST_WITNESSES = 3;

export const placeOf = ({ part, test }: Use): Place => ({ part, span: test.comparison ?? test });

/** ` in order_get`, for a type from a schema. */
export const originOf = ({ declaration }: Subject): string => (declaration?.tool ? ` in ${declaration.tool}` : "");

export function witnessesOf(
  { declaration }: Pick<Subject, "declaration">,
  others: readonly Use[] = [],
): NonNullable<TypeProblem["related"]> {
  const { part, span } = declaration ?? {};
  if (part && span) return [{ part, span, message: "its type is given here" }];
  return others.slice(0, MOST_WITNESSES).map((use) => ({ ...placeOf(use), message: "another use" }));
}
