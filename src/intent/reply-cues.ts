// The words that tell what a reply to a card is: English first, then German, Spanish and French.
import { cue } from "./cue.ts";

// Another council

const IT = "it|this|that|everything|this_one|it_all|all_this|things";
const WHOLE = "the|this|that|your whole|entire|same|full?";
const WORK = "council|debate|thing|question|analysis|verdict|review|panel|card|recommendation";
const SEATS = "the_panel|the_council|the_seats|the_models|them|everyone";
const AGAIN = "again|over|from_scratch|one_more_time|once_more|afresh";
const RERUN = "redo|rerun|re_do|re_run|regenerate|regen|reconvene";

/** These can only mean the same council again. */
export const redo = cue(
  `${RERUN} ${WHOLE} ${WORK} ${AGAIN}?`,
  `${RERUN} ${IT}? ${AGAIN}?`,
  `run|do|put|ask ${WHOLE} ${WORK} ${AGAIN}`,
  `run|do|put ${IT} through? ${AGAIN}`,
  `ask ${SEATS} again`,
  `have|let|get|make|ask ${SEATS} to? reconsider|rethink|reassess|reevaluate|redo|rerun ${IT}?`,
  `have|let|get|make|ask ${SEATS} to? look|go|think|try|take … again|another_look|another_pass`,
  `send|take ${IT} back to ${SEATS}`,
  "run again",
  "run it back",
  "start over|afresh|again|fresh|from_scratch from_scratch?",
  "i|id|we|wed|this|it|that? do|need|needs|want|like|get|trigger a redo|rerun|doover|do_over|fresh_run|new_run",
  "^ do_over|doover|fresh_run|new_run",
  `^ same question|thing|council ${AGAIN}`,
  "^ mach*|lass*|rechne|starte? das|es|alles|den_rat? bitte? nochmal|noch_mal|noch_einmal|erneut|neu bitte? neu? durchrechnen|rechnen|laufen|durchlaufen|starten|machen|bewerten|beraten|durchspielen lassen?",
  "^ mach*|rechne|starte das|es|alles|den_rat bitte? nochmal|noch_mal|noch_einmal|erneut|neu",
  "relance|relancez|relancer|relancele|refais|refaites|refaire|refaisle|recommence|recommencez lanalyse|le_conseil|le_debat|ca|tout?",
  "rehaz|rehazlo|rehacer|rehacerlo|repitelo|relanza|relanzalo el_analisis|el_consejo|el_debate?",
  "repite|repetir el analisis|consejo|debate",
  "vuelve|volver a hacer*|ejecutar*|correr*|lanzar*|analizar*|evaluar*|calcular* el_analisis|el_consejo?",
  "hazlo|correlo|lanzalo|ejecutalo de_nuevo|otra_vez",
  `^ can|could ${SEATS} ${RERUN}|reconsider ${IT}?`,
  `^ would|do? you? mind rerunning|redoing ${IT}?`,
  "^ take it from the top",
  "^ das|es|alles nochmal|noch_mal|erneut|neu … *rechnen|laufen_lassen|bewerten|durchspielen",
);
/** These may also be about the last answer, or about the team's own work. */
export const retry = cue(
  `^ try|think|go|look ${IT}? again`,
  `^ retry|reconsider|rethink|reassess|reevaluate|revisit|recalculate|recompute|reanaly*|rework ${IT}?`,
  `^ redo|rerun|run the|your numbers|math|maths again?`,
  `^ take|have|do|give_it? another|a_second|a_fresh|one_more look|go|pass|shot|run|try|crack|stab|spin at|on? ${WHOLE} ${WORK}`,
  `^ take|have|do|give_it? another|a_second|a_fresh|one_more look|go|pass|shot|run|try|crack|stab|spin at_this|at_it|on_this?`,
  `^ update|revise|refresh ${WHOLE} ${WORK}`,
  "^ again|one_more_time|once_more|same_again|same_question|nochmal|noch_mal|noch_einmal|otra_vez|de_nuevo|encore_une_fois",
  `run ${IT}`,
);
/** Leads from a redo to its fact. */
export const given = cue(
  "^ with|w|without|given|using|assum*|knowing|considering|because|since|factor*|taking|including|based",
  "^ but|and|now|for|as|on|from|minus|against|this_time|in_light|leaving|excluding|treating|keeping",
  "^ mit|ohne|aber|diesmal|con|sin|pero|teniendo|avec|sans|mais|en_tenant|en_supposant",
);
/** It asks for other words, not for another council. */
export const wording = cue(
  "shorter|simpler|briefer|longer|clearer|bullet*|jargon|sentence*|words|wording|tone|slower|formal|politer|paragraph*",
  "in|into|auf|en plain? english|french|german|spanish|portuguese|italian|dutch|polish|japanese|chinese|deutsch|englisch|espanol|ingles|francais|anglais",
  "as|in a|an table|email|list|memo|slide",
  "the|that|your last? summary|email|draft|translation|table|explanation",
  "kurzer|einfacher|mas_corto|plus_court|plus_simple",
);
/** Before a request in the same part, these make it talk about one. */
export const mentioning = cue(
  "dont|not|no|never|wont|cant|didnt|without|said|says|told|asked|asking|type|typed|nicht|kein*|pas|ne",
  "i|we|ill|well|they|he|she|theyll|should|could|would|might|will|why|what",
  "the|a|an|our|my|their|to|of|that|this|is|was|la|une $",
);
/** In a request's own part, these put it off. */
export const condition = cue(
  "if|unless|once|when|after|maybe|perhaps|later|tomorrow*|tonight|yet|sometime|eventually|offline|lol",
  "next week|sprint|month|quarter|year",
  "falls|wenn|sobald|vielleicht|spater|morgen|si|cuando|quizas|manana|luego|quand|demain|plus_tard|peutetre",
);
/** Anywhere in the message, these put a request off or take it back. */
export const secondThoughts = cue(
  "^ only? if|unless|once|when|after|maybe|perhaps|later|tomorrow|or|falls|wenn|sobald|si|cuando|quand",
  "jk|nvm|nevermind|kidding|joking|never_mind|or_not|hold_off|hold_on|scratch_that|not_yet|not_now|no_need",
  "no|without a|another? new? council|panel|rerun|redo",
  "^ dont|do_not|no_dont $",
);
export const meeting = cue(
  "at|in|during|over|on|before|after our|the|a|my|todays|tomorrows|mondays|tuesdays|wednesdays|thursdays|fridays? next|weekly|team? 1|1on1|oneonone|standup|sync|retro|offsite|meeting|huddle|lunch|coffee|call",
  "tomorrow*|later|offline|in_person|next_week|ourselves|together",
);

const OTHER = "another|new|fresh|second|2nd|separate|followup|follow_up|dedicated|focused|deeper";
const CALL =
  "run|start|get|do|have|hold|convene|open|launch|spin_up|kick_off|set_up|fire_up|need|want|give";
/** A new council on one point. */
export const followUp = cue(
  `^ i|we? ${CALL} me|us? a|an|one? ${OTHER} council|panel|round|debate`,
  `^ a? ${OTHER} council|panel|round|debate just|only? on|about|for|to|into`,
  `^ ${CALL} a followup|follow_up|deep_dive|deepdive`,
  `^ ${CALL} a|another … council|panel to? go_deeper|dig|drill|dive|going_deeper|digging`,
  "^ deep_dive|deepdive on|into",
  "^ dig|drill|dive further|deeper into|on",
  `^ convene|reconvene|have|get|ask|let|can|could|i_want|we_want|id_like? ${SEATS} … deeper|further|deep_dive|dig|drill|dive|zoom`,
  `^ dig|drill|dive|zoom|look … … with|in a? ${OTHER} council|panel|round`,
  "^ starte|mach|berufe? … neuen|weiteren|zweiten|neue|weitere|zweite|eigenen rat|council|runde zu*|uber|nur",
  "^ vertief*",
  "^ lanza*|convoca*|haz|abre otro|un_nuevo|otra|una_nueva consejo|ronda|panel",
  "^ profundiza*",
  "^ lance*|convoque*|fais un autre|nouveau|second|deuxieme conseil|tour|panel",
  "^ approfondis*",
  `^ put|take|send … to a ${OTHER} council|panel`,
  "^ eine? folgerunde|folgerat|vertiefungsrunde",
);
/** These ask for a council that does not build on the first. */
export const unrelated = cue(
  "different|unrelated|separate|new question|topic|subject",
  "convene a new|fresh council on|about",
  "convene a new|fresh council $",
);
export const reconvene = cue(
  "^ reconvene the council|panel $",
  "^ reconvene the council|panel with|given|using|now",
);
/** These are about something else: "another round of interviews", "a second panel for the slide". */
export const ownWork = cue(
  "round|panel of|for|with_the_team",
  "council|panel|round|debate is|was|would|wont|seems|sounds|meeting",
);
/** It asks for a council only together with `startOne`. */
export const ownCouncil = cue(
  "its_own|their_own|a_separate|a_dedicated council|round|panel|debate",
);
export const startOne = cue(`^ ${CALL} one|it|that`, "^ spin|kick|set one|it up|off");

// Commands in other words

const FILE =
  "pdf|markdown|md|html|zip|adr|docx|file|download|downloadable|export|printable|datei|archivo|fichier";
export const exportIt = cue(
  "^ export|download|exportier*|exporta*|exporte*|descarga*|telecharge*",
  `^ i|we? get|have|need|want|send|give|gimme|make|generate|grab me|us? a|an|the? full? ${FILE}`,
  `^ can|could|may i get|have|grab a|an|the? ${FILE}`,
  `^ can_i|could_i|i|we? get|have|need|want|send|give|save|dump|put|turn … as|to|into|in a|an? ${FILE}`,
  `^ a? ${FILE} version|copy|export? of|please|pls|bitte`,
  `^ as|als|en? ${FILE} $`,
  "^ can|could i download|export",
  "^ can_i|i|we? send|give|get|need|want … full|whole transcript|record",
  "exportieren|herunterladen $",
  `^ kann|konnte ich … als ${FILE}`,
  `^ puedo|pasamelo|mandamelo|damelo|envoie*|je_peux … en|como ${FILE}`,
);

const SETTLED = "decide|decided|settle|settled|agree|agreed|conclude|concluded|land|landed";
export const search = cue(
  `^ what|when|where|didnt|did|have|havent did|have|had? we already|ever? ${SETTLED} on|about|for|re?`,
  "^ find|search|look_up|pull_up|dig_up … past|previous|earlier|old|older|prior|last … council*|decision*|verdict*|card* on|about|for|re?",
  "^ find|search|look_up|pull_up|dig_up me? the|our … council*|decision* on|about|for|where|from",
  "^ was|wasnt|has|is|any there? been? … previous|earlier|past|prior council*|decision* on|about|for|re?",
  "^ has this come up before",
  "^ have|had|did we … before|previously $",
  "^ was hatten|haben wir damals? zum_thema|zu*|uber?",
  "que decidimos|habiamos_decidido|acordamos sobre|de|con?",
  "quavonsnous|quaton|avaiton|on_avait|on_a|quon_a|quon_avait decide sur|pour|quoi",
  "^ what was|were the outcome|result|verdict|decision of|from|on … last|previous|earlier|back",
);

export const summary = cue(
  "tldr|tl_dr|recap|gist|upshot|takeaway*|summary|summarize|summarise|bottom_line|bottomline|nutshell|rundown|cliff*_notes|cliffnotes",
  "short|quick|brief|condensed|#_second|second version|answer",
  "sum … up",
  "boil … down",
  "catch me|us up",
  "key|main points",
  "^ in short|brief|a_sentence|one_sentence|one_line $",
  "^ the? headline*|highlights|oneliner|one_liner|condense only|it|this? $",
  "long story short",
  "cut to the chase",
  "zusammenfass*|kurzfassung|kurzversion|fazit|fass*_das_kurz|kurz_gesagt",
  "fass* … zusammen",
  "resumen|resume|resumelo|resumeme*|resumir*|resumer|resumemoi|en_bref|en_gros|pocas_palabras|lessentiel",
  "^ a? quick|short|brief overview",
  "^ shorten it|this|that $",
  "^ shorter $",
);
/** A summary for someone, in some form or of one point is written to order. */
export const tailored = cue(
  "for|to the|our|my|a|an|legal|finance|sales|leadership|execs|customers",
  "of|on|about|summarize|summarise|recap just|only? the|what|why|each … skeptic*|risk*|dissent|cost*|disagree*|argument*|option*|seat*|said",
  "in|into|auf|en plain? english|french|german|spanish|portuguese|italian|dutch|polish|japanese|chinese|englisch|ingles|anglais",
  "email|table|slide|memo|tweet|fur_den|fur_die|para_el|para_la|para_los|pour_le|pour_la|pour_les",
  "^ why|how|who|where|which|does|did|is|in_the_summary",
  "the|your summary|recap says|said|is|was|misses|missed|left|has",
);

// Decisions

const GROUP =
  "we|weve|i|ive|team|board|leadership|management|exec*|founders|committee|partners|trustees|ceo|cto|cfo|coo|vp|directors|owners|everyone|boss|steering|slt";
const SO = "have|has|just|all|finally|already|officially|unanimously|now";
export const recordDecision = cue(
  "^ mark|log|record|close|save|note|put|file … as decided|settled|done|final|resolved|closed|approved|the_decision|our_decision|a_decision",
  "^ log|record|note|save|write_down|put_down that we|weve|were|well|the_team|the_board",
  "^ log|record|note|save the|our|a|this final? decision|outcome",
  "^ lock it|this|that in",
  "entscheidung|beschluss … festhalten|eintragen",
  "^ registra*|anota*|enregistre*|note la|nuestra|notre decision",
);
/** It records whatever the rest of the message is. */
export const logIt = cue("^ log|record it|this|that");
export const decision = cue(
  `${GROUP} ${SO}? ${SO}? decided|chose|chosen|picked|opted|approved|greenlit|greenlighted|signed_off|settled_on|landed_on|went_with|ratified|okayed|made_the_call`,
  `we|weve|team|board|leadership|management|exec*|committee|partners|trustees|everyone ${SO}? agreed|voted`,
  "^ its|thats|it_is|this_is|all? decided|settled|final|official|approved|locked_in|done_deal|signed_off $",
  "^ decided|settled|approved|greenlit|locked_in|locking_in|agreed in|at|on|to|today|yesterday",
  "^ the|our|my? final call|decision|answer|word",
  "^ the|our? decision|call is|was|has_been? made|taken|final|in",
  "^ decision|outcome|decision_time $",
  "^ decision is|from",
  "were|we_are officially|definitely|not? going_with|going_ahead|going_for|going_against|moving_forward|moving_ahead|proceeding|sticking_with|staying_with|pulling_the_plug|pulling_the_trigger",
  "^ going|moving ahead|forward with",
  "^ we_will go_ahead|proceed|stick",
  "^ proceeding|sticking with",
  "were|we_are taking|doing|choosing|picking option|plan",
  "^ closing this|it out",
  "^ call made",
  "we|weve signed with|the",
  "got the? go_ahead|goahead|green_light|signoff",
  "^ … it is $",
  "entschieden|beschlossen|entscheidung_steht|entscheidung_ist|abgesegnet|wir_nehmen|wir_gehen_mit|wir_bleiben_bei",
  "^ entscheidung|beschluss $",
  "decidido|decidimos|decision_tomada|acordado|aprobado|aprobo|nos_quedamos_con|vamos_con|optamos|elegimos|hemos_elegido",
  "a|avons|cest|ont decide|tranche|choisi|valide|acte|retenu",
  "decision prise|finale",
  "on part sur|avec",
  "^ approved|agreed|decided|confirmed by",
  "^ verdict|decision from",
  `${GROUP} said yes`,
  "were|we_are going_to|gonna go with|ahead|for",
  "made the|a call|decision",
  "^ we have a decision|winner",
  "we ended up choosing|going|picking",
  "^ were doing|going_for it $",
  "^ going ahead $",
);
export const undecided = cue(
  "havent|hasnt|not|never|nothing|nobody|isnt|before|until|whatever|nicht|nichts|no|pas|rien … decid*|settled|agreed|approved|final|signed|entschieden|beschlossen",
  "^ if|unless|once|when|suppose|say|assum*|imagine|pretend|maybe|wenn|falls|si",
  "how|what|whatever|as|way|where|why|think|because … it is $",
  "last year|spring|summer|autumn|fall|winter",
  "you|card|panel|skeptic … assum*|missed|forgot|says|said|thinks",
);

// A person's own view

const VIEW =
  "view|take|vote|stance|position|opinion|objection|dissent|disagreement|support|concern*|reservations|pick|preference|2c|2p|two_cents|2_cents";
export const forTheRecord = cue("for|on the? record", "^ ftr");
export const myView = cue(
  `^ add|record|log|note|register|put|change|update|count|mark … my own|personal? ${VIEW}`,
  `^ my own|personal|honest? ${VIEW}`,
  "^ note|record|log that? i|im",
  "^ speaking for|as",
  "like|want that|it|this noted|minuted|recorded",
  "furs|zu protokoll",
  "meine|meiner meinung|stimme|ansicht|einwand",
  "que conste",
  "mi opinion|voto|postura",
  "mon avis|vote|objection",
);
/** It is a request even when it ends in a question mark. */
export const countMe = cue("^ put|count|mark|log|record me down? as|for|in|against|with|on");
const VERY =
  "still|really|strongly|totally|fully|personally|respectfully|also|mostly|do|just|firmly|definitely|honestly|completely|very|much|all|dead|100|kinda|actually|so";
export const stance = cue(
  `i|id|im|ill|i_am|i_would ${VERY}? ${VERY}? agree|disagree|object|dissent|oppose|support|prefer|favour|favor|endorse|concur|back|backing|side|siding|vote|voting|lean|leaning|rather|against|opposed|behind|second|abstain`,
  `im|i_am ${VERY}? ${VERY}? with|for|team|pro|in_favour|in_favor|on_board|onboard|sold|convinced|unconvinced|fine_with|ok_with|happy_with|happy_to|uneasy|uncomfortable|worried|skeptical|sceptical|a_yes|a_no|on_the_fence`,
  `im|i_am ${VERY}? not convinced|sold|comfortable|happy|buying|ok|okay|on|keen|a_fan|in_favo*`,
  `i|we ${VERY}? dont|cant|cannot|wont|do_not agree|buy|back|like|endorse|get_behind|go_along`,
  `i ${VERY}? dont|cant|cannot|wont|do_not support`,
  `i ${VERY}? dont? think|believe|reckon|feel we|the|that|this|it|its|thats|option|were|they|theyre|both|our|*ing|a|b|everyone|people|customers|like`,
  `^ id|i_would|i_wouldnt ${VERY}? be_happ*|say|sooner|go|pick|choose|keep|ship|wait|take|stay|stick|hold|drop|kill|do|buy|sell|hire|not|never|vote|start|leave|skip`,
  "i go|stick|stand with|for|by",
  "i like|love|hate … option|plan|approach|idea|proposal",
  "ive|i_have come round|around",
  "changed my mind",
  "personally|imo|imho|in_my_view|in_my_opinion|if_you_ask_me|if_it_were_up_to_me|gets_my_vote|has_my_vote|my_gut|my_money",
  "^ hard|strong|strongly|respectfully|totally|fully|completely? disagree|objection|unconvinced",
  "^ not convinced|sold|buying|a_fan|on_board",
  "^ agree|agreed|siding|fully_agree with",
  "^ hard no|pass",
  "^ strongly|firmly|dead|totally|fully|completely|all|100 agree|support|for",
  "^ were|strongly|firmly|dead|totally|fully|all|100? against|opposed|dissenting|voting|leaning|in_favour|in_favor|behind_this|on_board",
  "^ cant|cannot get_behind|support|agree|back",
  "^ option|plan … for me $",
  "^ + 1 to|for|on|from",
  "yes|no|1|thumbs_up|thumbs_down from me",
  "feels|seems|sounds|looks … wrong|right|off|risky|cautious|rushed|premature|mistake to me",
  "skeptic|builder|pragmatist|visionary|dissent is|has_it spot_on|right",
  "is a|the bad|terrible|huge|big|right|wrong? mistake|call|move",
  "ich bin|ware … dafur|dagegen|fur|gegen",
  "ich stimme|finde|halte|ware|sehe_das|bevorzuge|widerspreche|wurde",
  "^ bin … dafur|dagegen",
  "estoy … a_favor|en_contra|de_acuerdo|con_el",
  "yo voto|prefiero|creo|apoyo|iria|opino",
  "^ voto|prefiero|me_opongo|no_me_convence|me_inclino",
  "suis … contre|pour|daccord|favorable|convaincu*",
  "je vote|prefere|pense|soutiens|moppose|penche|trouve",
  "^ pas daccord|convaincu*",
  "^ im|i_am in … camp",
  "^ sign me up",
  "i really|personally dont want",
  "i have serious|real|big|some|strong? reservations|doubts|concerns",
  "^ para mi",
  "^ pour moi",
  "^ meiner ansicht|meinung",
  "^ we should|shouldnt",
);

/** A question without a question's shape. */
export const puzzled = cue(
  "confusing|confused|unclear|curious|wondering|no_idea|lost_me|to_know|checklist|explain*|clarif*|meant_by|mean_by",
  "^ dig|drill|look|tell|more|dismoi|dime|sag",
  "^ the reason*|explanation $",
  "verstehe … nicht",
  "no entiendo",
  "comprends pas",
);

// Facts

export const correction = cue(
  "you|u|youve|they|it|this|everyone|card|panel all|guys? have|totally|completely|also? missed|forgot|forgotten|ignored|ignores|misses|overlooked|assumed|assumes|misread|misunderstood|left_out",
  "youre|ur|theyre|you_are missing|forgetting|ignoring|assuming",
  "you|u|they|it|this didnt|dont|doesnt|never consider|account|factor|mention|include|know",
  "incorrect|outdated|inaccurate|stale|correction|fyi|typo|out_of_date|turns_out|heads_up|no_longer",
  "number*|figure*|date|price|headcount|budget … wrong|off",
  "^ wrong|update|edit $",
  "not|isnt|arent quite? true|correct|accurate",
  "new info|information|fact|facts|constraint|numbers|data",
  "forgot to mention|say|add",
  "we|weve|were already",
  "# … not #",
  "^ and? not|nicht|no|pas|non #",
  "korrektur|stimmt_nicht|correccion|en_realidad|en_fait",
  "i think|believe its|it_is|thats|we_have #",
);
/** With one of these a part states something. */
export const statement = cue(
  "is|isnt|are|arent|was|wasnt|were|has|hasnt|have|havent|had|cant|cannot|will|wont|dont|doesnt",
  "went|got|came|said|says|costs|took|moved|starts|ends|expires|changed|dropped|left|quit|resigned|closed|fell|doubled|cancelled|raised|pulled|withdrew|runs",
  "we|weve|our|theres|its|thats|theyre|actually|already|only|wrong|now_#|#_now|should_be|meant",
  "^ not|nicht|pas|no_en|no_de",
  "^ # … $",
  "ist|sind|haben|hat|betragt|liegt|endet|lauft|kostet|wurde|wir|unser*|nicht|kein*",
  "es|son|esta|estan|somos|tenemos|tiene|termina|vence|cuesta|nuestr*|ya_no",
  "est|sont|sommes|avons|on_a|cest|nest|na|notre|nos|termine|coute|a_ete|pas",
  "^ the|those|these|that|their|my|nobody|he|she|they|der|die|das|el|la|los|las|le|les * * *",
);
