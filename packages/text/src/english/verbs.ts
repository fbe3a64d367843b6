// Regular verbs. Listed by what else they can be or take.

export const VERBS = `
  abolish absorb accelerate accept accommodate accompany accumulate ache acquire activate add adhere adopt
  advise afford aid allocate allow amuse analyse analyze annoy anticipate apologize appear apply appreciate
  approve argue arrest arrive ask assemble assert assist associate assume assure attend attract avoid
  await bake bathe beg behave believe belong bless boil bore borrow bother breathe browse bury calculate
  cancel carry carve cease celebrate characterize chew circulate cite clarify classify climb collect commence
  communicate compare compete complain complete complicate comply compose comprise conceive concentrate
  conclude confess confuse connect consist constitute construct consume contain continue contribute convert
  convey convince cooperate coordinate cope correspond create criticize crush cry dare decide declare
  decorate dedicate defend define delete deliver demonstrate deny depart depend deploy deprive derive describe
  deserve destroy detect determine devote die differ discover discuss distinguish distribute disturb divide
  dominate donate drag dry dye earn edit educate elect eliminate emerge emphasize enable enclose encode endure
  ensure enter erase evaluate evolve exceed excite exclude execute exhibit exist expand expire explain explode
  expose express extend extract facilitate fade fail fasten fetch fill fix float fold follow found fry gather
  gaze generate glow grab graduate greet hand happen hasten hate heal hesitate hire identify ignite ignore
  illustrate imitate imply impose impress include incorporate indicate induce infect inherit initiate inject
  injure inquire insert insist inspect install integrate intend interact interfere interrupt introduce invade
  invent investigate isolate join justify kill knit knock lean lick lift listen live locate log lower maintain
  marry melt migrate mimic miss mix modify motivate multiply negotiate nod nominate notify obey oblige obtain
  occupy offend open operate oppose originate owe own parse participate pause perceive perform persist persuade
  pick please pollute possess postpone pour pray precede predict pretend prevail prevent proceed produce
  prohibit promote pronounce propose protect provide provoke publish pull pursue push qualify raise react
  receive recognise recognize recover reduce reflect refuse regulate reject relate relieve rely remain remember
  remind remove render renew repeat require resemble reside resist resolve respond restore restrict resume
  retain retrieve reveal revise roast rob rub satisfy save scan scatter seem seize select separate serve shave
  shout sigh simplify skip slip solve specify stare steer stimulate stir stretch subscribe succeed sue
  suffer suggest suppose surround survive suspect suspend sustain swallow swap tend terminate thank threaten
  tire tolerate translate try unite urge utilize validate vanish vary verify violate wait wander warn wash
  weigh whisper wipe wrap yell`;

/** Verbs that are also nouns with a regular plural. */
export const NOUN_VERBS = `
  abuse access account act address advance advocate age aim alarm alert answer appeal approach attack attempt
  award back balance ban base battle benefit blame block board bomb book bounce box brush budget call camp
  campaign capture cause challenge chance change charge chase chat cheat check claim click coach code collapse
  command comment compromise concern conduct conflict contact contract contrast cook copy count cover crack
  crash credit cross cure cycle damage dance date debate decline decrease defeat delay demand deposit design
  desire display dispute divorce document download draft dress drill drop dump email embrace encounter end
  escape estimate exchange excuse exercise exit experience experiment export face feature figure file film
  filter finance finish fire flash flood flow focus force form frame function fund gain glance grade grant grin
  guarantee guard guess guide handle head heat hike hint honor honour hook hop host house hug hunt hurry
  impact import increase influence interest interview issue joke judge jump kick kiss label lack land laugh
  launch lecture license like limit line link list load lock look love mail map march mark market match matter
  measure mention merge model monitor move murder name note notice number object offer order pack paint panic
  park pass phone picnic picture place plan plant plot plug point pop pose post practice praise press price
  print process profit program progress project promise protest purchase question quiz quote race rain range
  rank rate reach reason recall record reform refund regard register release remark rent repair reply report
  request rescue research reserve result return reverse review reward risk rock roll ruin rule rush sail sample
  scale scare schedule score scratch scream screen seal search seat sense shape share shift ship shock shop
  sign signal ski smile smoke snap sort sound spray spot star start state stay step stop store strain stream
  strip structure struggle study suit supply support surprise survey switch tag talk tap tape target taste
  tax test tie tip touch tour trace track trade train trap travel trick trigger trip turn type update upgrade
  upload value view visit voice vote walk want watch water wave welcome witness work worry yield`;

/** Verbs of several syllables, stressed on the last, whose final consonant doubles. */
export const STRESSED_VERBS = `
  acquit admit commit compel concur confer control debug defer deter embed emit equip excel expel format incur
  infer kidnap occur omit patrol permit prefer propel rebel recur refer regret repel submit transfer transmit`;

/** The same, among the irregular verbs. */
export const STRESSED_IRREGULAR_VERBS = `begin forbid forget upset`;

export const MENT_VERBS = `
  achieve acknowledge adjust agree align amaze amend announce appoint arrange assess assign attach develop
  disappoint embarrass employ encourage endorse enforce engage enhance enjoy enlarge enrich entertain establish
  govern harass improve invest involve manage punish recruit refine refresh replace retire settle treat`;

export const ATION_VERBS = `
  accuse adapt admire adore alter authorize civilize combine compile compute condemn confirm confront conserve
  consider consult converse examine expect exploit explore imagine implement inform inspire interpret invite
  observe optimize organise organize prepare present preserve realise realize recommend relax represent resign
  starve tempt transform transport`;

/** Verbs from the lists above that take a suffix or prefix. */
export const ION_VERBS = `
  accelerate act activate adopt allocate anticipate appreciate assert associate attract calculate celebrate
  circulate collect communicate complete concentrate confess confuse connect constitute construct contribute
  cooperate coordinate create decorate dedicate delete demonstrate detect devote discuss distribute donate edit
  educate elect eliminate estimate evaluate execute exhibit express extract generate graduate hesitate illustrate
  imitate impress indicate infect inject insert inspect integrate interact interrupt invent investigate isolate
  locate migrate motivate negotiate nominate object operate participate pollute possess predict prevent progress
  prohibit project promote protect react reflect regulate reject relate restrict revise select separate suggest
  terminate translate validate violate`;

export const IVE_VERBS = `
  act assert attract collect communicate construct cooperate create decorate express impress indicate interact
  invent object possess predict prevent progress protect react reflect relate restrict select suggest support`;

export const DIS_VERBS = `
  agree allow appear approve arrange assemble believe charge connect continue count engage like obey place
  qualify regard satisfy`;

export const MIS_VERBS = `calculate count guide handle inform interpret judge manage match place print quote
  represent treat`;

export const UN_VERBS = `block cover dress fasten fold hook install load lock pack plug roll subscribe tie wrap`;
