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
  absolute abstract accurate actual additional adequate aggressive alert ancient annual anxious apparent
  appropriate approximate automatic aware basic brilliant casual cautious certain chemical classic comfortable
  commercial common competitive complete confident conscious considerable consistent constant convenient correct
  critical crucial curious current decent definite deliberate desperate different direct distinct domestic
  dramatic eager economic effective efficient elegant enormous entire essential eventual evident exact excellent
  exclusive expensive explicit extensive extreme financial foreign fortunate frequent fundamental
  generous genuine gradual grateful historical honest horrible identical immediate important incredible
  independent initial innocent instant intelligent intense internal international jealous literal main massive
  medical mutual necessary negative numerous obvious official open ordinary particular patient perfect permanent
  physical pleasant political positive potential practical precise previous primary private profound
  prompt proper rapid ready reasonable recent relevant reliable religious remote scientific secret
  separate serious significant silent solid specific strategic sudden sufficient suitable technical temporary
  terrible typical ultimate unique urgent usual various vast violent virtual vivid willing wrong`;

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
