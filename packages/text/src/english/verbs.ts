// Regular verbs. Listed by what else they can be or take.

export const VERBS = `
  abandon abolish absorb accelerate accept accommodate accompany accomplish accumulate ache acquire activate
  add adhere adjoin administer adopt advertise advise affect afford aid allege allocate allow amplify amuse
  analyse analyze annotate annoy anticipate apologize appear apply appreciate approve approximate argue
  arrest arrive ascend ask assassinate assemble assert assist associate assume assure attain attend attract
  attribute avoid await bake bark bathe beg behave believe belong bless blush boil bore borrow bother
  breathe browse bury calculate calm cancel carry carve cease celebrate characterize chew chuckle circulate
  cite clarify classify clean clear climb close coincide collaborate collect collide commence communicate
  commute compare compensate compete complain complete complicate comply compose comprise concede conceive
  concentrate conclude condense confess configure confuse connect conquer consist consolidate constitute
  construct consume contain contemplate continue contradict contribute convert convey convict convince cool
  cooperate coordinate cope correct correspond create criticize crumble crush cry cultivate dare dazzle
  deceive decide declare decorate dedicate deduce deem defend define delete deliver demolish demonstrate
  deny depart depend depict deploy deprive derive descend describe deserve designate destroy detect
  deteriorate determine devise devote diagnose dictate die differ diminish dine discard disclose discourage
  discover discuss dismiss dispose disrupt dissolve distinguish distribute disturb divide dominate donate
  drag drain drown dry dye earn ease edit educate elect eliminate emerge emphasize empty enable enact
  enclose encode endure enrol ensure enter entitle equal erase erupt evacuate evaluate evolve exaggerate
  exceed excite exclude execute exhaust exhibit exist expand expire explain explode expose express extend
  extract facilitate fade fail fascinate fasten fetch fill fix float flourish fold follow forge formulate
  foster found free frighten frustrate fry furnish gather gaze generate glide glow grab graduate greet grill
  halt hand happen hasten hate heal hesitate hire hover identify ignite ignore illustrate imitate impair
  imply impose impress incline include incorporate indicate induce indulge infect inflate inhabit inherit
  initiate inject injure inquire insert insist inspect install instruct insult insure integrate intend
  interact interfere interrupt intervene intrigue introduce invade invent investigate irritate isolate join
  justify kill knit knock last launder lean lick lift linger listen live locate log lower maintain
  manipulate manufacture marry marvel melt mend migrate mimic miss mix modify motivate mount mourn multiply
  murmur narrow navigate neglect negotiate nod nominate notify obey oblige obsess obtain occupy offend open
  operate oppose orient originate owe own parse participate paste pause penetrate perceive perform perish
  persist persuade pick plead please plunge pollute ponder portray possess postpone pour pray preach precede
  predict prescribe presume pretend prevail prevent proceed procure produce prohibit promote pronounce
  propose prosecute prosper protect provide provoke publish pull purify pursue push qualify raise rattle
  react reassure receive recite reckon recognise recognize reconcile recover recycle reduce reflect refuse
  regulate reject rejoice relate relieve rely remain remember remind remove render renew repeat reproduce
  require resemble resent reside resist resolve respond restore restrict resume retain retrieve reveal
  revise revive rinse roam roar roast rob rotate rub satisfy save scan scatter scold secure seem seize
  select separate serve shatter shave shout shove sigh simplify skip slip slow soak soar solve specialize
  specify sprinkle stare startle steer stimulate stir stretch stumble subscribe succeed sue suffer suggest
  summarize summon supervise suppose suppress surrender surround survive suspect suspend sustain swallow
  swap swipe tailor tend terminate testify thank threaten thrive tire tolerate translate tremble try tumble
  underline undermine unite urge utilize validate vanish vary verify vibrate violate volunteer wait wander
  warm warn wash weigh whisper wipe wrap wrestle yell`;

/** Verbs that are also nouns with a regular plural. */
export const NOUN_VERBS = `
  abuse access account act address advance advocate age aid aim alarm alert answer appeal approach arrest
  attack attempt award back balance ban base battle benefit bill blame blend blink block bloom board boast
  bomb book boost bounce bow box brake brush budget bump call camp campaign capture care catalog cause
  challenge chance change charge chase chat cheat check cheer chill chop claim clap click clip coach code
  collapse color colour comfort command comment compliment compromise concern conduct conflict contact
  contract contrast cook copy cough count cover crack crash crawl credit cross cry cure cycle damage dance
  dash date debate decline decrease defeat delay delight demand deposit design desire dip display dispute
  divorce document doubt download draft dress drift drill drop drum dump email embrace encounter end envy
  escape estimate exchange excuse exercise exit experience experiment export face fear feature figure file
  film filter finance finish fire flash flood flow focus fool force form frame frown function fund gain
  gamble glance grade grant grasp grin grip groan guarantee guard guess guide hammer handle harm harvest
  head heat help hike hint honk honor honour hook hop hope host house hug hunt hurry impact import increase
  influence interest interview issue joke judge jump kick kill kiss knock label lack land laugh launch leak
  lecture license lift like limit line link list load lock look love mail map march mark market mask match
  matter measure mention merge mind mix moan model monitor move murder nail name need nod note notice number
  nurse object offer order pack paint panic park pass pause peel phone phrase picnic picture pin pinch pitch
  place plan plant play plot plough plug point polish pop pose post power practice praise press price print
  process profit program progress project promise protest pull pump punch purchase push puzzle question quiz
  quote race rain range rank rate reach reason recall record reform refund regard register release remark
  rent repair reply report request rescue research reserve resort respect rest result return reverse review
  reward risk rock roll ruin rule rush sail sample scale scan scare schedule score scrape scratch scream
  screen screw seal search seat sense service shade shape share shelter shift ship shiver shock shop shout
  shower shrug sigh sign signal skate sketch ski slap slice slip smash smile smoke snap sneeze snow sort
  sound source spark splash sponsor spot spray squeeze stack stain stamp star stare start state stay step
  stock stop store strain stream stress stretch strip stroke structure struggle study suit supply support
  surf surprise survey swap switch tackle tag talk tap tape target taste tax tease test thread tie tip toss
  touch tour trace track trade train trap travel trick trigger trip trust tune turn twist type update
  upgrade upload use value view visit voice vote wait walk want wash waste watch water wave welcome whisper
  whistle wink wish witness wonder work worry wreck yawn yield zip`;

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
