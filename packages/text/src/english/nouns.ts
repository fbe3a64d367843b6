// Nouns, listed by what they take.

export const NOUNS = `
  ability absence academy accent accident activity actor administration adult advantage adventure affair
  afternoon agency agenda agent airline airplane airport album algorithm alias alley ally alphabet
  alternative ambition amount analyst ancestor angle animal ankle anniversary ant apartment apology appetite
  apple applicant application architect area arena argument arm army arrow article artist aspect asset
  assistant athlete atlas atmosphere atom attitude attorney audience aunt authority autumn avenue average
  baby background bacon bag balcony ball balloon banana band bank bar bargain barn barrier basement basket
  bat bath bathroom battery bay beach bean bear beard beast bed bedroom bee beef beer beginning behavior
  behaviour belief bell belt bench berry bias bicycle bike bill biology bird birth birthday bit blade
  blanket blog boat body bond bone bonus boot border boss bottle bottom boundary bowl boy brain branch brand
  bread breakfast breath breeze brick bridge brownie bubble bucket bug building bulb bull bullet bundle
  burden burger bus bush business butterfly button cabin cabinet cable cache cafe cake calendar calorie
  camera campus canal cancer candidate candle candy canvas cap capacity capital captain car card career
  carpet carrot cart case cash castle cat category cave ceiling cell census cent center centre century
  ceremony certificate chain chair chamber champion channel chapel chapter character charity chart cheek
  cheese chef chemistry cherry chest chicken chief chin chip chocolate choice church cigarette cinema circle
  circumstance circus city civilian class classroom clause clerk client cliff climate clinic clock cloth
  club clue coal coat coffee coin collar colleague college colony column comedy commission commitment
  committee community companion company competition complaint component computer concentration concept
  concert conclusion conference confidence congress conscience consent consequence constitution consultant
  consumer content context continent controversy conversation cookie corn corner corporation corridor cost
  cottage cotton couch council counter country county couple course court cousin cow cream creature crew
  crime critic crop crowd crown crystal cup cupboard currency curtain curve cushion custom customer dad
  database daughter day deadline deal death debt decade decision deck defence defense deficit degree
  delivery democracy density dentist department depth deputy desert desk dessert destination detail device
  dialogue diamond diary dictionary diet difference difficulty dimension dinner direction director
  disability disaster discipline discount disease dish distance district division doctor dog dollar domain
  donkey donor door doorway dozen dragon drama drawer dream drink drug duck duty eagle ear earth earthquake
  east economy edge edition editor effect effort egg elbow element elephant elevator emergency emperor
  empire employee enemy energy engine engineer enterprise entity entrance entry envelope episode equation
  era error essay estate evening event evolution exam example exception existence expedition expense expert
  explanation explosion extension extent eye fabric facility fact factor factory faculty failure fairy
  family fan fantasy farm farmer fashion fate fault favor favour feast feather federation fee feeling fellow
  fence festival fever fiber field fight finger firm flag flame fleet flight floor flour flower fluid fly
  fog folder food forest fork fortune forum foundation fountain fox fraction freedom frequency fridge frog
  fuel funeral future galaxy gallery game gang gap garage garden gas gate gear gender gene genre gesture
  ghost giant gift girl glass glove glue goal goat god grain grammar grandfather grandmother grape graph
  grass gravity ground group guest guideline guitar gun guy habit hair hall hallway hand harbor harbour hat
  headline heart heaven height helicopter helmet hen heritage highway hill history hobby hole holiday home
  honey horizon horn horror horse hospital hotel hour household humor humour husband idea identity illness
  illusion image immigrant incentive inch incident income individual industry infant infrastructure
  ingredient initiative injury ink input insect insight instance institute institution instrument insurance
  intelligence intention interface internet interval invasion iron island item jacket jail jam jar jaw jewel
  job journal journalist journey jungle jury justice key kid kingdom kit kitchen kitten knee lab labor
  laboratory labour ladder lady lake lamp landscape lane language laptop laser law lawn lawyer layer league
  leg legend lemon length lens lesson letter level liberty library lid lifestyle lifetime light lion lip
  liquid literature liver loan lobby lord loss lot lunch lung machine magazine majority mall manner mansion
  map margin marriage mass master mate material mayor meal meat mechanism medal medicine meeting melody
  memory menu merchant message metal metaphor meter method metre microphone midnight mile military mill mind
  mineral minister minority minute miracle mirror mission mistake mode molecule mom moment monkey monster
  month monument mood moon morning morpheme mortgage motion motive motor mountain mouth movie muscle museum
  mushroom musician myth nail neck needle nephew nerve nest network newspaper niche niece night nightmare
  noon north nose notebook notion noun novel nurse nut objective obstacle ocean odor offence offense office
  officer oil onion opera opinion opponent opportunity orange orchestra organ organism outcome outfit output
  oven owl pace package page pair palace palm pan panel paper parade paragraph parameter parliament part
  participant party passage passenger passion passport password pasta patch path patient pattern peach peak
  pear peasant peer pen penalty pencil pension pepper percent percentage performance period permission
  personality perspective pet phase philosophy photo photograph phrase physician piano pie piece pig pile
  pill pillow pilot pin pipe pit pizza plane planet plastic plate platform pocket poem poet pole policy
  politician pond pony pool population pork port portion portrait position pot pound powder prayer precedent
  preference premise presence president pressure pride priest prince princess principle priority prison
  prisoner privilege prize problem procedure product production professor profile property proposal prospect
  protein protocol province psychology pub pupil puppy purse quality quantity quarter queen query rabbit
  radio rail railway rat ratio reality rebellion receipt reception recipe reference refugee regime religion
  remedy republic reputation requirement resident resolution resource response restaurant revenue revolution
  rhythm rib ribbon rifle right ring rival river road robot rocket role roof room root rope rose route
  routine row rug rumor rumour sack saint sake salad salary sale salt sandwich satellite sauce sausage
  scandal scenario scene scheme school science scientist scope screw script sculpture sea second secret
  secretary section sector seed segment senate senator sentence sequence server service session shadow shark
  sheet shell shirt shoe shore shot shoulder show sibling side sight silence silk silver site situation size
  skin skirt skull sky slave sleeve slope snake soap society sock sofa soil soldier solution son song soul
  soup source south space spectrum speech sphere spider spine spirit spoon sport spouse spring squad square
  stadium staff stage stair standard station status steak steam steel stem stone story stove stranger
  strategy straw street strength string student studio style subject substance suburb suffix sugar
  suggestion sum summary summer supper surface surgeon surgery sweater sword syllabus symbol sympathy
  symptom system table tablet tail tale talent tank task taxi tea teacher team technique technology teenager
  telephone television temperature temple tendency tension tent term terminal territory terror text textbook
  theater theatre theme theory thing thread threat throat thumb ticket tide tiger time tissue title toe
  toilet token ton tone tongue tool topic tourist towel tower town toy trail tray treasure treaty tree trend
  trial triangle troop truck trunk tube tunnel turkey turtle tutor uncle uniform union unit university user
  vacation vaccine valley van variable variety vector vegetable vehicle verb version vessel veteran victim
  victory video village virus vision visitor vitamin vocabulary volume vowel voyage wage waist waiter wall
  wallet war wardrobe warrior way weapon website wedding week weekend weight west whale wheel widow width
  window wine wing winter wire wool word worker workshop world worm wound wrist yard year zone zoo`;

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
