// Nouns, listed by what they take.

export const NOUNS = `
  ability accident actor adult advantage adventure affair afternoon agency agenda agent airline airport album
  algorithm alias ally alphabet amount angle animal ant apartment apple application area argument arm army
  article artist aspect asset assistant atlas atom audience aunt avenue baby bag ball banana band bank bar
  basket bath battery bay beach bean bear bed bedroom bee beer bell belt bench berry bias bicycle bike bill bird
  birth birthday bit boat body bond bone bonus boot border boss bottle bottom boundary bowl brain branch brand
  bread breakfast brick bridge brownie bug building bus bush business butterfly button cable cache cafe cake
  calorie camera campus candidate candle canvas cap capacity captain car card career case castle cat category
  ceiling cell census cent center centre century ceremony chain chair channel chapter character chart cheek
  cheese chef cherry chest chicken chief chip chocolate choice church circle circumstance circus city class
  client cliff climate clock club coat coffee coin colleague college colony column committee community company
  competition component computer concept concert conclusion conference consequence consumer context cookie
  corner cost council country county couple course court cousin cow creature crew crime critic crop crowd cup
  currency customer dad database daughter day deal death debt decade decision degree department desk detail
  device diary dictionary diet difference difficulty dinner direction director disaster disease dish distance
  district doctor dog dollar donkey door dozen dream drink drug duck duty ear economy edge editor effect effort
  egg element elephant emergency employee enemy engine engineer entity entry episode error essay evening event
  example exception expense expert eye facility fact factor factory failure family fan farm farmer fee feeling
  fence festival field fight finger firm flag flight floor flower fly folder food forest fork fox frog fuel
  future game gap garage garden gas gate gene gift girl glass glove goal goat god grammar grape graph group
  guest guitar gun guy habit hair hall hand hat heart hen hill hobby hole holiday home horse hospital hotel hour
  husband idea identity image incident income industry inch initiative injury input insect instance institute
  institution instrument island item jacket job journal journey jury key kid kitchen kitten knee lady lake lamp
  language law lawyer layer league leg lemon lens lesson letter level library light lion lip loan loss lot
  lunch machine magazine majority manner map mass material meal meat meeting menu message metal meter method
  metre mile mind minister minority minute mirror mission mistake mom moment monkey month morning motor mountain
  mouth movie muscle museum nail neck nerve nest network newspaper niche night nose novel nurse ocean office
  officer opinion opportunity orange organ outcome output oven owl package page pair panel paper paragraph part
  passenger path patient pattern peach pen pencil pepper period pet phase photo phrase piano pie piece pig pilot
  pin pipe pizza plane planet plate platform pocket poem poet policy pond pool population port position pot pound
  premise president priest principle priority prison prize problem procedure product professor property proposal
  province pupil quality quantity quarter queen query rabbit radio rat ratio receipt recipe requirement resident
  resource response restaurant right ring river road role roof room root rope rose route row salad salary sale
  sandwich sauce scene scheme school science scientist screw sea second secret secretary section sector seed
  sentence sequence server service session sheet shell shirt shoe shot shoulder show sibling side site situation
  size skin skirt sky snake society sock soldier solution son song soul soup source space speech spider spirit
  spoon sport spring square stage stair standard station status stone story stranger strategy street string
  student studio style subject suffix summary summer surface symbol symptom syllabus system table tail task taxi
  tea teacher team technique technology teenager telephone television temperature tent term territory text
  theater theatre theme theory thing thread threat throat ticket tiger title toe token tongue tool topic tourist
  towel tower town toy tree trend trial truck tube tunnel uncle union unit university user valley variety
  vegetable vehicle verb version victim victory video village virus visitor volume wage wall war way weapon
  website wedding week weekend whale wheel window wine wing winter wire word worker world yard year zone zoo`;

/** Nouns without a plural. */
export const MASS_NOUNS = `
  advice air anger athletics blood chaos clothes clothing courage data diabetes economics electricity equipment ethics
  evidence furniture gold hardware health homework knowledge kudos linguistics luggage mathematics measles media milk
  money music news oxygen physics police politics poverty rice safety software traffic weather wheat`;

export const FUL_NOUNS = `
  beauty care cheer color colour delight doubt faith fear flavor force fruit grace harm help hope joy law
  meaning mercy mind need pain peace pity play power purpose regret respect rest shame sin skill sorrow stress
  success taste thought trust truth use waste wish wonder youth`;

/** Nouns that take dis-, and then -ful. */
export const DIS_NOUNS = `grace respect taste trust`;

export const Y_NOUNS = `
  bump cloud cream dirt dust fog frost grass guilt hill ice juice luck mess mist mud noise rain risk rock rust
  salt sand shade sleep smoke snow spice storm sun thirst wealth wind wood`;

export const AL_NOUNS = `
  accident addition agriculture coast condition continent convention culture emotion environment experiment
  fiction form function globe incident logic magic nation nature norm occasion option origin profession region
  season structure tradition tribe universe`;

export const ISH_NOUNS = `boy clown devil fever fool snob style`;
export const SHIP_NOUNS = `author champion citizen friend leader member owner partner relation scholar sponsor`;
export const HOOD_NOUNS = `adult boy brother father mother neighbor neighbour parent sister`;
export const OUS_NOUNS = `adventure danger fame glory hazard luxury mountain mystery nerve poison victory`;
