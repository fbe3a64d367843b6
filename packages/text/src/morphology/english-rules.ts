// The part of the English grammar that is not a list of stems.

export const AFFIXES = `
lexicon Root
  -> Nouns Verbs Adjectives OtherWords
  re-:re<prefix>^ -> Verbs
  un-:un<prefix>^ -> Adjectives UnVerbs
  dis-:dis<prefix>^ -> DisNouns DisVerbs
  mis-:mis<prefix>^ -> MisVerbs

// What may follow a stem. A new word needs one of Noun, MassNoun, Verb, StressedVerb, ShortAdjective
// or Adjective.

lexicon Noun
  -> DerivedNoun
  -less:^less -> Adjective
lexicon MassNoun
  +N+sg:0 +N+sg+poss:^'s -> #
lexicon IrregularPlural
  0 +poss:^'s -> #

lexicon Verb
  +V+past:^ed +V+pastpart:^ed -> #
  -> PresentVerb
lexicon PresentVerb
  +V+base:0 +V+3sg:^s +V+prespart:^ing -> #
  -er:^er -> DerivedNoun
  -> Able
lexicon StressedVerb
  0:<stress> -> Verb
lexicon DerivedNoun
  +N+sg:0 +N+pl:^s +N+sg+poss:^'s +N+pl+poss:^s' -> #

lexicon Adjective
  -> AdjectiveWithoutLy
  -ly+Adv:^ly -> #
lexicon AdjectiveWithoutLy
  +Adj:0 -> #
  -ness:^ness -> DerivedNoun
lexicon Degree
  +Adj+comp:^er +Adj+sup:^est -> #
lexicon ShortAdjective
  -> Adjective Degree

lexicon Ful
  -ful:^ful -> Adjective
lexicon Y
  -y:^y -> ShortAdjective
lexicon Al
  -al:^al -> Adjective
lexicon Ish
  -ish:^ish -> Adjective
lexicon Ous
  -ous:^ous -> Adjective
lexicon Ive
  -ive:^ive -> Adjective
lexicon Ship
  -ship:^ship -> DerivedNoun
lexicon Hood
  -hood:^hood -> DerivedNoun
lexicon Ity
  -ity:^ity -> DerivedNoun
lexicon Ment
  -ment:^ment -> DerivedNoun
lexicon Ion
  -ion:^ion -> DerivedNoun
lexicon Ation
  -ation:^ation -> DerivedNoun
lexicon Ize
  -ize:^ize -ise:^ise -> Verb Ation
lexicon En
  -en:^en -> Verb

lexicon Able
  -able:^able -> Adjective Ity
lexicon Participle
  +V+pastpart:^ed -> #
  -> Able

lexicon OtherWords
  be+V+base:be be+V+1sg:am be+V+3sg:is be+V+pres:are be+V+past:was be+V+past:were -> #
  be+V+prespart:be^ing be+V+pastpart:been -> #
  have+V+base:have have+V+3sg:has have+V+prespart:have^ing have+V+past:had have+V+pastpart:had -> #
`;

export const SPELLING = `
define Vowel = [aeiou]
define Consonant = [bcdfghjklmnpqrstvwxz]
define Onset = (# | ^) ([$Consonant y]+ | $Consonant* qu)
define ShortSyllable = $Onset $Vowel

// foxes, tries, goes, panicked
rule 0 -> e / ([sxz] | [cs]h | $Consonant y | <es>) ^ _ s
rule 0 -> k / ic _ ^ (e[dr] | ing | able)
// stopped, preferred
rule b -> bb, d -> dd, g -> gg, l -> ll, m -> mm, n -> nn, p -> pp, r -> rr, t -> tt, z -> zz / $ShortSyllable _ ^ [$Vowel y]
rule d<stress> -> dd, g<stress> -> gg, l<stress> -> ll, n<stress> -> nn, p<stress> -> pp, r<stress> -> rr, t<stress> -> tt / _ ^ $Vowel
// tried, happiness; but shyness
rule y -> i / $Consonant _ ^ [aeou]
rule y -> i / $Vowel $Consonant+ _ ^ $Consonant
rule y -> i / ^ _ ^ [$Consonant e]
// dying, ability, gently, fully, truly, basically
rule ie -> y / _ ^ ing
rule le -> il / b _ ^ ity
rule le -> 0 / [bdgpt] _ ^ ly
rule l -> 0 / l _ ^ ly
rule e -> 0 / [dt] r? u _ ^ ly
rule 0 -> al / ic ^ _ ly
// agreed, hoping, usable; but seeing and noticeable
rule e -> 0 / _ ^ e
rule e -> 0 / [$Consonant u] _ ^ [iouy]
rule e -> 0 / [bdfhklmnprstuvz] _ ^ a
// The marks have done their work.
rule <prefix> -> 0, <stress> -> 0, <es> -> 0
`;
