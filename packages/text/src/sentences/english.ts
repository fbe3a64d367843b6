import type { Lexicon } from "./lexicon";

// Initials and forms such as U.S. and p.m. are known by their shape, and need no entry.
const LISTS: Record<keyof Lexicon, string> = {
  titles: `dr mr mrs mx messrs mme mlle prof pres gov sen reps lt col maj capt sgt cpl pvt adm cmdr brig supt
    insp hon fr e.g i.e eg ie cf viz vs p.s attn`,
  abbreviations: `ms st mt ft gen rep rev jr sr esq ph.d inc ltd co corp bros plc llc dept univ assn assoc inst
    intl natl govt ave blvd rd hwy ln apt ste bldg etc v al approx ca esp incl excl misc resp est ibid ed eds
    trans jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri lb lbs oz sq hr hrs yr
    yrs tsp tbsp ala ariz calif colo conn fla ky mich minn neb nev okla tenn tex va vt wis wyo mfg mgr asst`,
  beforeNumbers: `no nos nr p pp para fig figs eq eqs vol vols ch chap sec sect art op ref ver tel ph ext fax rm
    mar wed sat sun min max avg pop c b d r fl rs`,
  starters: `a an the this that these those there here it its i we you he she they my our your his her their
    what who whose which when where why how if but and or so yet as because although though while since after
    before once unless however then now also still thus therefore instead meanwhile moreover finally later
    today in on at by for from with without to of during despite according all any both each every many most
    some such several other another one no not nobody nothing everyone everything is are was were do does did
    have has had can could should would please thanks thank let just maybe perhaps yes well even only`,
  afterOrdinals: "",
};

export const englishWords = (list: keyof Lexicon): string[] => LISTS[list].match(/\S+/g) ?? [];
