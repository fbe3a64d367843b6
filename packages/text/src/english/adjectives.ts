// Adjectives, listed by what they take, and words that do not inflect.

/** They take -er, -est, -ly and -ness. */
export const SHORT_ADJECTIVES = `
  angry bitter blind bold brave brief bright broad busy calm cheap clean clear clever close coarse cold cool
  crazy cruel cute dark dear deep dense dim dull easy empty faint fair false fierce fine firm flat fond free
  fresh full funny gentle glad grand grave great happy hard harsh healthy heavy high hot huge humble hungry keen
  kind large late lazy light loose loud mad mean mild narrow nasty near neat new nice noble odd pale plain polite
  poor pretty proud pure quick quiet rare rich ripe rough round rude sad safe sane severe shallow sharp short shy
  simple sincere slight slow smart smooth soft sore sour steady steep stiff strange strict strong subtle sure
  sweet swift thick thin tidy tight tough true vague warm weak weird wet wide wild wise`;

/** They take -er, -est and -ness, but not -ly. */
export const ADJECTIVES_WITHOUT_LY = `
  big black blue brown deadly dry early fast fat few friendly gray green grey holy likely lively lonely long
  lovely low old pink red sick silly slim small tall tiny ugly white yellow young`;

/** They take -ly and -ness. */
export const LONG_ADJECTIVES = `
  abrupt absolute abstract abundant academic accurate actual acute additional adequate adverse aggressive
  alert alternative amazing ambitious ancient annual anxious apparent appropriate approximate arbitrary
  artificial authentic automatic aware awful awkward basic bizarre blunt brilliant casual cautious certain
  chemical classic cognitive coherent comfortable commercial common competitive complete comprehensive
  confident conscious conservative considerable consistent constant contemporary continuous controversial
  convenient corporate correct critical crucial curious current decent definite deliberate delicate
  delicious democratic desperate different direct discrete distant distinct domestic dramatic dynamic eager
  earnest economic effective efficient elaborate elegant eligible enormous enthusiastic entire essential
  eternal ethical eventual evident exact excellent exclusive expensive explicit extensive external extreme
  famous federal financial foreign fortunate frequent fundamental generous genetic genuine gorgeous gradual
  grateful harmonious historical honest horrible identical ignorant immediate immense implicit important
  incredible independent inevitable infinite inherent initial innocent instant intellectual intelligent
  intense internal international intimate jealous liberal linear literal magnificent main marvelous massive
  maximal medical mental mere minimal miserable modest mutual mysterious naive native necessary negative
  nuclear numerous objective obscene obvious official open optimistic ordinary organic partial particular
  passive patient peculiar perfect permanent persistent physical plausible pleasant political positive
  potential practical precious precise pregnant present previous primary principal private productive
  profound prominent prompt proper radical random rapid ready reasonable recent relevant reliable religious
  reluctant remarkable remote respective ridiculous rigid robust romantic royal rural sacred scientific
  secondary secret sensible separate serious sexual significant silent sole solid sophisticated specific
  spiritual splendid stable static strategic stubborn subsequent substantial sudden sufficient suitable
  superb superior suspicious systematic technical temporary tender terrible theoretical thorough tragic
  transparent tremendous typical ultimate unique urban urgent usual various vast verbal vertical vigorous
  violent virtual vivid voluntary vulnerable wicked willing wrong`;

/** Long adjectives that take -ity, and a few that take -ize too. */
export const ITY_ADJECTIVES = `
  able absurd active available capable compatible complex dense diverse electric ethnic flexible fragile humid
  intense major mature minor moral obscure odd possible probable pure rare regular responsible sane scarce
  secure sensitive severe similar sincere stupid timid valid visible`;

export const IZE_ADJECTIVES = `
  brutal central equal familiar final formal general human ideal individual legal local modern national
  neutral normal personal popular rational real social special sterile total trivial visual vital`;

/** Short adjectives that make a verb with -en. */
export const EN_ADJECTIVES = `
  black bright broad dark deep flat fresh hard light loose quick red ripe sad sharp short soft stiff sweet thick
  tight tough weak white wide`;

/** Adjectives that take no suffix. */
export const PLAIN_ADJECTIVES = `
  afraid alive alone asleep awake daily dead difficult extra female former front ill inner last little male next
  other outer own public same senior single top upper whole`;

export const ADVERBS = `
  again ago ahead almost already also always anyway anywhere away else enough even ever everywhere here however
  indeed instead just later maybe never not now nowhere often once only perhaps publicly quite rather seldom so
  sometimes somewhere soon still then there therefore thus today together tomorrow too twice very well wholly
  yesterday yet`;

/** Function words by tag. */
export const FUNCTION_WORDS = {
  Det: `a all an another any both each either every less least many more most much neither no several some such
    that the these this those`,
  Pron: `anybody anyone anything everybody everyone everything he her hers herself him himself his i it its itself
    me mine my myself nobody nothing our ours ourselves she somebody someone something their theirs them themselves
    they us we what which who whom whose you your yours yourself yourselves`,
  Prep: `about above across after against along among around as at before behind below beside besides between
    beyond by despite down during except for from in inside into of off on onto out outside over per since through
    throughout to toward towards under until up upon versus via with within without`,
  Conj: `although and because but how if nor or than though unless when where whereas whether while why`,
  Modal: `can could may might must ought shall should will would`,
};
