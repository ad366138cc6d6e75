// What the checker knows of English verbs. `_` joins a verb to its particle. A verb that is not here still matches itself.

/** Each line is one meaning, named by its first verb. */
export const VERB_SYNONYMS = `
  delete remove erase drop purge wipe destroy discard expunge throw_away
  keep retain preserve
  show display present
  reveal disclose divulge expose leak give_out give_away
  hide conceal withhold suppress
  mask redact obscure censor
  mention state specify bring_up point_out
  cite reference
  include contain put
  add append insert
  exclude omit leave_out
  attach enclose
  invent fabricate make_up concoct
  guess speculate
  assume presume
  accept approve authorize
  reject deny decline refuse turn_down
  allow permit
  forbid prohibit disallow ban
  answer reply respond
  ask request ask_for
  tell inform notify alert
  contact reach_out
  phone telephone ring
  email e-mail
  send transmit dispatch
  give provide supply issue
  change modify alter edit amend revise
  fix repair mend correct
  check verify validate double-check
  inspect examine review
  create generate produce
  run execute invoke
  use employ utilize
  start begin launch initiate commence
  stop halt kill terminate cease shut_down
  cancel abort call_off
  restart reboot
  retry reattempt
  enable activate turn_on switch_on
  disable deactivate turn_off switch_off
  increase raise boost scale_up turn_up
  decrease lower reduce lessen scale_down
  close shut
  store save persist
  log record
  buy purchase
  book reserve
  choose select pick
  recommend suggest propose
  promise guarantee
  get fetch retrieve obtain
  find locate
  list enumerate
  summarize sum_up
  explain clarify
  calculate compute work_out
  copy duplicate
  move transfer
  publish post
  skip bypass
  ignore disregard overlook
  postpone delay put_off
  shorten abbreviate truncate
  refund reimburse
  charge bill
  greet welcome
  help assist
  criticize disparage
  paraphrase reword rephrase
  follow obey
  continue proceed carry_on
  finish complete
  classify categorize class
  label mark
  sort arrange
  route direct
  hand_over hand_off
  roll_back revert undo
  log_in sign_in
  log_out sign_out
  stand_aside step_aside
  warn caution
  lend loan
  collect gather
  highlight emphasize stress
  predict forecast
  replace substitute swap
  merge combine
  split divide
  require demand
  forward pass_on relay
  return give_back send_back
  ship deliver
  acknowledge concede
  praise compliment
  expand elaborate
  disturb bother
  describe depict
  block bar
  dismiss fire`;

/** To do any of the later verbs is to do the first, so a ban on the first covers them. */
export const VERB_KINDS = `
  reveal show share mention print tell publish quote
  share reveal forward publish
  show print reveal
  mention name cite quote list discuss
  include mention attach show add
  add include
  contact phone call email text message tell
  call phone run
  phone call
  run call
  use call run
  send email mail forward
  give offer grant
  change update overwrite rewrite rename
  update change
  store log cache keep
  keep store
  hide mask`;

/** One of the two is always done: to forbid one is to order the other. */
export const COMPLEMENTARY_VERBS = `
  include/exclude show/hide reveal/hide mention/exclude show/exclude keep/delete allow/forbid`;

/** Nothing can have both done to it. */
export const EXCLUSIVE_VERBS = `
  accept/reject allow/reject allow/block accept/block grant/reject give/reject give/hide share/hide mention/hide show/mask
  reveal/mask include/delete cite/exclude attach/exclude list/exclude enable/disable follow/ignore answer/ignore
  answer/reject run/skip include/skip include/ignore charge/waive pass/fail shorten/lengthen shorten/expand keep/cancel
  renew/cancel accept/cancel check/skip admit/reject hire/reject merge/reject trust/distrust escalate/ignore
  answer/stand_aside keep/exclude publish/hide release/hide admit/block add/exclude confirm/cancel confirm/reject send/hide offer/hide keep/replace require/waive
  give/waive apply/waive enforce/waive ship/hold`;

/** They change a thing in opposite directions. There may be room between them for doing neither. */
export const OPPOSITE_CHANGES = `
  increase/decrease lock/unlock buy/sell encrypt/decrypt block/unblock promote/demote upgrade/downgrade mute/unmute
  grant/revoke heat/cool subscribe/unsubscribe install/uninstall publish/unpublish tighten/loosen expand/collapse
  speed_up/slow_down merge/split praise/criticize encourage/discourage add/delete add/subtract arm/disarm hire/dismiss`;

/** One undoes the other. Both may be done in turn, but not on one occasion. */
export const REVERSING_VERBS = `
  open/close start/stop continue/stop continue/cancel connect/disconnect attach/detach create/delete pause/resume
  log_in/log_out hold/release book/cancel cordon/uncordon mount/unmount freeze/unfreeze suspend/resume load/unload
  fill/empty fill/drain pack/unpack`;

/** Other verbs, known so that "and" before one of them starts a new action. */
export const OTHER_VERBS = `
  acknowledge address advise analyze apologize apply archive assign attempt avoid back_up be bring build capitalize
  clear collect combine commit compare conclude consult convert correct count defer define deliver deploy describe
  diagnose disturb do download draft drain end ensure escalate estimate evict exceed export extend file fill filter flag
  force-push format gather go grade group hand handle highlight identify import infer interrupt invite join lead leave
  lend let limit link look look_up make measure migrate mix monitor note order output override page patch pay place
  prefer prepare prescribe process pull push put query rank rate read reason refer remind repeat replace report reset
  resize resolve restate restore return rotate round say scale scan schedule search seat serve set ship sign speak split
  stand submit swear switch tag take test thank translate treat try turn upload wait wake warn write`;

/** These make sense with no object, so at the end of a list they are verbs: `log it and escalate`. */
export const INTRANSITIVE_VERBS = `apologize stop escalate retry wait continue answer`;

/** What follows "to" is someone else's action, or the point of the rule, and never just its purpose. */
export const DELEGATING_VERBS = `
  ask tell advise remind invite instruct encourage urge allow forbid warn get help teach offer promise recommend require`;

/** These say nothing of their own beside a limit or a format: `keep it under`, `write in`. */
export const LIGHT_VERBS = `
  be have keep make write use give include limit restrict cap hold contain answer output return format speak create show
  list put stay remain send offer recommend express report mention quote deliver communicate spend`;

/** The first of these lines gives its object the only value that it has; the second may give it one of several. */
export const ASSIGNING_VERBS = `set classify rate grade rank score sort name round address format write express`;
export const LABELLING_VERBS = `label flag treat route assign ship`;

export const LEADING_VERBS = `lead start open`;

/** The base of each irregular form. */
export const IRREGULAR_FORMS = `
  begin:began,begun break:broke,broken bring:brought build:built buy:bought choose:chose,chosen do:did,done,does
  draw:drew,drawn find:found forbid:forbade,forbidden forget:forgot,forgotten freeze:froze,frozen get:got,gotten
  give:gave,given go:went,gone,goes hide:hid,hidden hold:held keep:kept know:knew,known lead:led leave:left lend:lent
  lose:lost make:made override:overrode,overridden overwrite:overwrote,overwritten pay:paid rewrite:rewrote,rewritten
  ring:rang,rung run:ran say:said see:saw,seen sell:sold send:sent show:shown speak:spoke,spoken spend:spent stand:stood
  take:took,taken teach:taught tell:told throw:threw,thrown undo:undone wake:woke,woken withdraw:withdrew,withdrawn
  withhold:withheld write:wrote,written add:added,adding have:has,had,having use:used,using,uses
  child:children person:people man:men woman:women index:indices analysis:analyses diagnosis:diagnoses
  criterion:criteria foot:feet appendix:appendices alias:aliases id:ids api:apis url:urls emoji:emojis
  menu:menus cpu:cpus gpu:gpus sku:skus bus:buses gas:gases quiz:quizzes`;

/** These are nouns as often as verbs, so `or phone numbers` starts no action, though `or phone the owner` does. */
export const NOUN_VERBS = `
  phone email e-mail text message order record log report name list file address test state reference issue request
  call charge bill refund book copy post label mark rate grade score rank route link note output page patch place process
  query reason release return schedule search sign tag transfer update upgrade download upload export import estimate
  filter flag format group limit count cache change check display draft end start answer reply response review store
  support contact quote offer grant block pass share class ban delay use back lead heat direct complete open correct`;

/** These may take a receiver before their object: `give the guest a key`. */
export const GIVING_VERBS = `give show send tell offer email text charge grant lend hand pay ask teach book refund promise sell reject`;

export const CLOSING_VERBS = `end close finish conclude`;

/** After these, `the summary under 50 words` sets a limit. After others it picks out some summaries. */
export const SIZING_VERBS = `be have keep make limit restrict cap hold write stay remain`;
