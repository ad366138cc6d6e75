// Where each test of a condition ends, and where its subject does.

import { FIT, isFinite, isNounWord, opensObject, type KindRun } from "./kind-run.ts";
import { verbOfSubject } from "./verbs.ts";

/** Where the test that starts here ends: at the first "and" or "or" that has a test on both sides. */
export function testEnd(run: KindRun, from: number): number {
  let end = from;
  const partEnd = (start: number): number => {
    let place = start;
    while (place < run.kinds.length && run.at(place).tag !== "Close" && !isJunction(run, place)) place++;
    return place;
  };
  for (end = partEnd(end); isJunction(run, end); end = partEnd(end + 1)) {
    const next = run.afterLinks(end + 1);
    const verb = verbOfTest(run, from, end);
    const nextEnd = partEnd(next);
    const isState =
      run.at(verb).sense === "be" &&
      nextEnd - next === (run.at(next).sense === "not" ? 2 : 1) &&
      run.at(end).sense !== "or";
    const startsTest =
      run.at(next).tag === "Open" || run.at(next + 1).tag === "Open" || verbOfTest(run, next, nextEnd, true) < nextEnd;
    if (verb < end && (isState || startsTest)) break;
  }
  return run.at(end - 1).sense === "comma" && end > from + 1 ? end - 1 : end;
}

function isJunction(run: KindRun, place: number): boolean {
  const { sense } = run.at(place);
  return sense === "and" || sense === "or" || sense === "but";
}

/** Where the subject of a test ends. `asked for help` and `listing pods` have none; with no verb, all is the subject. */
export function verbOfTest(run: KindRun, from: number, to: number, isLater = false): number {
  const first = run.at(from);
  const next = run.at(from + 1);
  const [found, fit] = verbOfSubject(run, from, false, to);
  const mayBeNoun = isLater && fit < FIT.likely && run.at(found).form !== "ed" && first.tag !== "Determiner";
  const verb = mayBeNoun ? -1 : found;
  const isVerbal =
    first.tag === "Word" &&
    (first.form === "ed" || first.form === "ing") &&
    !isFinite(next) &&
    (!isNounWord(next) || (!isLater && (fit < FIT.likely || verb === to - 1)));
  const sharesSubject = isLater && first.form === "s" && opensObject(next);
  const isDenial = first.sense === "not" && !isLater;
  if (isFinite(first) || isDenial || (isVerbal && from + 1 < to) || sharesSubject) return from;
  for (let place = from; place < (verb < 0 ? to : verb); place++)
    if ((run.at(place).sense === "compared" && (verb < 0 || place > from)) || run.at(place).sense === "equals")
      return place;
  return verb < 0 ? to : verb;
}
