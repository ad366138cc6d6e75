/** Word lists for judging descriptions. They are compared after stemming, so one form of each word is enough. */

/** Words that carry grammar, and words that fit any skill and so tell a coordinator nothing. */
export const EMPTY_WORDS = `
a an the this that these those it its they them their there here i me my we us our you your he she who whom whose which what
is are was were be been being am do does did done have has had can could may might must shall should will would s t
and or but so as if than then because while whether when whenever where wherever why how however also too very just really
of in on at by for with about to into from onto over across through via per including like such e g etc
all any each every some several many much more most other others both either own same one lot lots number
anything everything something whatever anyone everyone someone anytime always often sometimes usually
skill agent assistant ai model claude crew user people person tool helper utility capability feature function functionality
help helpful assist assistance aid support use useful usage used using apply applicable invoke call activate select choose
need needed necessary require required want wish ask asked seem seems appear feel think appropriate relevant suitable fit
thing stuff task job work matter item activity request question query situation case scenario circumstance context occasion
problem issue topic subject area purpose goal way kind type sort variety range array wide broad time moment
general generic various miscellaneous misc different diverse multiple multipurpose common ordinary everyday typical usual
basic simple standard default certain specific particular related possible available additional extra
good great best better nice handy powerful versatile comprehensive flexible smart important awesome amazing excellent
well properly correctly efficiently effectively efficient effective quickly easily easy reliably high quality
handle deal perform provide offer give get make take carry accomplish achieve enable allow let come arise happen go goes
design designed intend meant able try know information info guidance advice answer respond response result
description describe todo tbd fixme xxx placeholder lorem ipsum dolor sit amet none n
el la los las un una unos unas de del y o en con para por que cuando se es sea al lo su esta este cualquier todo toda
ayuda ayudar varias varios diversas diversos cosas tareas generales útil necesario usar usa úsalo úsala utilizar habilidad parezca
le les une des du et ou dans avec pour quand lorsque est ce cette cela c à au aux si il l d qu tout toute
aide aider diverses divers différentes choses tâches générales utile nécessaire utiliser utilisez compétence besoin semble
der die das den dem ein eine einen und oder mit bei für von zu im wenn es ist sie diese dieser wird nach alle allen
hilft hilfe helfen verschiedenen verschiedene dingen dinge aufgaben allgemeinen allgemeine nützlich nötig verwenden bedarf erscheint
os um uma em com quando for ajuda várias vários coisas tarefas gerais necessário
gli di e aiuta varie cose compiti generali necessario usare attività
и или в во на с со для по о к при если когда это этот что как все любой
помогает помощь разными разные различными различные вещами вещи задачами задачи общими общие используйте использовать
полезно полезный нужно необходимо необходимости навык кажется вопросами
的 了 和 与 或 及 在 时 当 是 有 请 可 可以 它 此 这 这个 一个 一些 各 种 各种 任何 所有 很 中 对 为 用 于 用于
帮助 帮 协助 处理 完成 事情 事务 东西 任务 一般 通用 常规 需要 有用 使用 技能 工作 问题 性 看起来 觉得
の を に は が と で も や な て た し する します ます ください です 場合 とき こと もの 的 この
さまざま 様々 いろいろ 色々 タスク 作業 手伝い 手 伝 い 支援 必要 便利 汎用 スキル 役 立ち 役立ち 応 じ
다양한 여러 가지 일 작업 일반적인 도와줍니다 돕습니다 필요할 때 사용 사용하세요 스킬 유용한 및
`;

/** Subjects that, in lower case, are among the words above. */
export const NAME_IN_CAPITALS = /\b(?:IT|US|UN|OS|WHO|CAN|DES|Go|C)\b(?!['’])/;

/** In each line the words mean the same to a coordinator. */
export const SYNONYMS = `
diagnose diagnosis troubleshoot debug investigate triage
container pod
delete remove
create generate
check inspect examine verify
fix repair resolve
show display
fail failure
kubernetes k8s
certificate cert
configuration config
database db
repository repo
`;

export const NEGATIONS = new Set([
  "not",
  "no",
  "never",
  "without",
  "except",
  "non",
  "sin",
  "sans",
  "nicht",
  "ohne",
  "не",
  "без",
  "不",
]);
