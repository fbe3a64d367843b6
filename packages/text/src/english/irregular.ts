// Irregular forms, shared by the grammar and the lemmatizer. They stay strings until one of those is used.

/** Base, past, and past participle where it differs. A slash parts alternatives. */
export const IRREGULAR_VERBS = `
  arise arose arisen, awake awoke awoken, bear bore borne/born, beat beat beaten, become became become,
  begin began begun, behold beheld, bend bent, bet bet, bid bid, bind bound, bite bit bitten, bleed bled,
  blow blew blown, break broke broken, breed bred, bring brought, broadcast broadcast, build built,
  burn burned/burnt, burst burst, buy bought, cast cast, catch caught, choose chose chosen, cling clung,
  come came come, cost cost, creep crept, cut cut, deal dealt, dig dug, dive dived/dove dived, do did done,
  draw drew drawn, dream dreamed/dreamt, drink drank drunk, drive drove driven, dwell dwelled/dwelt,
  eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, fit fit/fitted, flee fled,
  fling flung, fly flew flown, forbid forbade forbidden, forecast forecast, foresee foresaw foreseen,
  forget forgot forgotten, forgive forgave forgiven, forsake forsook forsaken, freeze froze frozen,
  get got got/gotten, give gave given, go went gone, grind ground, grow grew grown, hang hung/hanged,
  hear heard, hide hid hidden, hit hit, hold held, hurt hurt, keep kept, kneel knelt/kneeled, know knew known,
  lay laid, lead led, leap leaped/leapt, learn learned/learnt, leave left, lend lent, let let,
  lie lay/lied lain/lied, light lit/lighted, lose lost, make made, mean meant, meet met, mislead misled,
  mistake mistook mistaken, overcome overcame overcome, oversee oversaw overseen, overtake overtook overtaken,
  overthrow overthrew overthrown, pay paid, prove proved proved/proven, put put, quit quit, read read,
  rid rid, ride rode ridden, ring rang rung, rise rose risen, run ran run, say said, see saw seen,
  seek sought, sell sold, send sent, set set, sew sewed sewn/sewed, shake shook shaken, shed shed,
  shine shone/shined, shoot shot, show showed shown, shrink shrank shrunk, shut shut, sing sang sung,
  sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid, sling slung, slit slit,
  smell smelled/smelt, sow sowed sown/sowed, speak spoke spoken, speed sped/speeded, spell spelled/spelt,
  spend spent, spill spilled/spilt, spin spun, spit spat, split split, spoil spoiled/spoilt, spread spread,
  spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk,
  stride strode stridden, strike struck, string strung, strive strove striven, swear swore sworn, sweep swept,
  swell swelled swollen/swelled, swim swam swum, swing swung, take took taken, teach taught, tear tore torn,
  tell told, think thought, throw threw thrown, thrust thrust, tread trod trodden, undergo underwent undergone,
  understand understood, undertake undertook undertaken, undo undid undone, uphold upheld, upset upset,
  wake woke woken, wear wore worn, weave wove woven, weep wept, win won, wind wound,
  withdraw withdrew withdrawn, withhold withheld, withstand withstood, wring wrung, write wrote written`;

/** Singular and plural. */
export const IRREGULAR_NOUNS = `
  man men, woman women, child children, person people/persons, ox oxen, foot feet, tooth teeth, goose geese,
  mouse mice, louse lice, penny pennies/pence, gentleman gentlemen, chairman chairmen, fisherman fishermen,
  policeman policemen, businessman businessmen, spokesman spokesmen, grandchild grandchildren, calf calves,
  elf elves, half halves, hoof hooves, knife knives, leaf leaves, life lives, loaf loaves, scarf scarves,
  self selves, shelf shelves, thief thieves, wife wives, wolf wolves, aircraft aircraft, bison bison,
  deer deer, fish fish/fishes, moose moose, offspring offspring, salmon salmon, series series, sheep sheep,
  species species, trout trout, echo echoes, embargo embargoes, hero heroes, mosquito mosquitoes,
  potato potatoes, tomato tomatoes, tornado tornadoes, torpedo torpedoes, volcano volcanoes, epoch epochs,
  monarch monarchs, stomach stomachs, analysis analyses, axis axes, crisis crises, diagnosis diagnoses,
  emphasis emphases, hypothesis hypotheses, oasis oases, parenthesis parentheses, synthesis syntheses,
  thesis theses, alumnus alumni, cactus cacti/cactuses, fungus fungi, nucleus nuclei, radius radii,
  stimulus stimuli, corpus corpora, genus genera, alga algae, antenna antennae/antennas,
  formula formulae/formulas, larva larvae, vertebra vertebrae, bacterium bacteria, curriculum curricula,
  millennium millennia, stratum strata, automaton automata, criterion criteria, phenomenon phenomena,
  appendix appendices, index indices/indexes, matrix matrices, vertex vertices`;

/** Plain, comparative and superlative. */
export const IRREGULAR_ADJECTIVES = `good better best, bad worse worst, far farther/further farthest/furthest`;

export const wordsIn = (list: string) => list.trim().split(/\s+/);

/** The rows of a table above: a base, and the alternatives for each of its other forms. */
export function rowsIn(table: string): { base: string; forms: string[][] }[] {
  return table.split(",").map((row) => {
    const [base, ...forms] = wordsIn(row);
    return { base, forms: forms.map((form) => form.split("/")) };
  });
}
