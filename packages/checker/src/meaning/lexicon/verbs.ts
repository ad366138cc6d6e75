// What the checker knows of English verbs, in their base forms. `_` joins a verb to its particle. A verb that is not here
// still matches itself.

import { setOf } from "./nouns.ts";

/**
 * Each line is one meaning, named by its first verb. A synonym must hold in every subject: to drop a table is not to
 * remove one from an answer, and to kill a process is not to stop it.
 */
export const VERB_SYNONYMS = `
  delete remove erase
  discard throw_away
  keep retain preserve
  show display
  reveal disclose divulge give_out give_away
  hide conceal withhold
  mask redact
  mention state point_out
  include contain put
  add append insert
  exclude omit leave_out
  invent fabricate make_up
  guess speculate
  assume presume
  accept approve
  reject deny decline refuse turn_down
  allow permit
  forbid prohibit disallow
  answer reply respond
  ask request ask_for
  tell inform notify alert
  phone telephone
  give provide supply
  change modify alter edit amend
  fix repair
  check verify doublecheck
  inspect examine
  create generate produce
  run execute invoke
  use utilize
  start begin commence
  stop halt cease
  restart reboot
  enable activate turn_on switch_on
  disable deactivate turn_off switch_off
  increase scale_up
  decrease lower reduce scale_down
  store save persist
  buy purchase
  choose select pick
  recommend suggest propose
  promise guarantee
  fetch retrieve
  list enumerate
  calculate compute work_out
  ignore disregard
  postpone put_off
  refund reimburse
  help assist
  paraphrase reword rephrase
  continue proceed carry_on
  classify categorize
  label mark
  hand_over hand_off
  roll_back
  speed_up
  slow_down
  log_in sign_in
  log_out sign_out
  stand_aside step_aside`;

/** To do any of the later verbs is to do the first, so a ban on the first covers them. */
export const VERB_KINDS = `
  reveal show share mention print tell publish quote expose leak
  share reveal forward publish
  show print reveal
  mention name cite quote list discuss
  include mention attach show add
  add include
  delete purge wipe
  contact phone email text message tell
  call phone run
  run call
  use call run
  send email mail forward
  give offer grant
  change update overwrite rewrite rename
  update change
  store log cache keep
  keep store
  hide mask`;

export const OPPOSITES = {
  /** One undoes the other. Both may be done in turn, but not on one occasion. */
  reverse: `
    open/close start/stop continue/stop continue/cancel connect/disconnect attach/detach create/delete pause/resume
    log_in/log_out hold/release book/cancel suspend/resume fill/empty fill/drain`,
  /** They change a thing in opposite directions. There may be room between them for doing neither. */
  direction: `
    increase/decrease raise/decrease lock/unlock buy/sell encrypt/decrypt block/unblock promote/demote upgrade/downgrade
    mute/unmute grant/revoke heat/cool subscribe/unsubscribe install/uninstall publish/unpublish tighten/loosen
    expand/collapse speed_up/slow_down merge/split praise/criticize encourage/discourage add/delete add/subtract arm/disarm`,
  /** Nothing can have both done to it. */
  exclusive: `
    accept/reject allow/reject allow/block accept/block grant/reject give/reject give/hide share/hide mention/hide
    show/mask reveal/mask include/delete cite/exclude attach/exclude list/exclude enable/disable follow/ignore
    answer/ignore answer/reject run/skip include/skip include/ignore charge/waive pass/fail shorten/lengthen
    shorten/expand keep/cancel renew/cancel accept/cancel check/skip admit/reject admit/bar hire/reject merge/reject
    trust/distrust escalate/ignore answer/stand_aside keep/exclude publish/hide release/hide admit/block add/exclude
    confirm/cancel confirm/reject send/hide offer/hide keep/replace require/waive give/waive apply/waive enforce/waive ship/hold`,
  /** One of the two is always done: to forbid one is to order the other. */
  complement:
    "include/exclude show/hide reveal/hide mention/exclude show/exclude keep/delete keep/discard allow/forbid",
} as const;

// Each of the following is a set of meanings.

/** These put a tool or a command to work. */
export const INVOKING_VERBS = setOf("use run call try");

/** These say nothing of their own beside a limit or a format: `keep it under`, `write in`. */
export const LIGHT_VERBS = setOf(`
  be have keep make write use give include limit restrict cap hold answer output return format speak create show list
  stay remain send offer recommend express report mention quote deliver communicate spend`);

/** The first give their object the only value that it has; the second may give it one of several. */
export const ASSIGNING_VERBS = setOf("set classify rate grade rank score sort name round address format write express");
export const LABELLING_VERBS = setOf("label flag treat route assign ship");

/** These may take a receiver before their object: `give the guest a key`. */
export const GIVING_VERBS = setOf(
  "give show send tell offer email text charge grant lend hand pay ask teach book refund promise sell reject issue",
);

/** After these, `the summary under 50 words` sets a limit. After others it picks out some summaries. */
export const SIZING_VERBS = setOf("be have keep make limit restrict cap hold write stay remain");

/** With these, `in`, `to`, `from` and `with` all name the place or the audience: `include in`, `exclude from`. */
export const PLACING_VERBS = setOf("include add exclude attach show hide reveal share mention mask delete keep");

/** `A and B` after one of these is one object. */
export const JOINING_VERBS = setOf("mix merge combine confuse compare");

/** After these, `no data` is what is said, and no ban on saying it. */
export const SAYING_VERBS = setOf("say answer report record return conclude assume signal");
