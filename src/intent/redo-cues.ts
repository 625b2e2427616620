// The words that ask for a redo or a follow-up: English first, then German, Spanish and French.
import { cue } from "./cue.ts";

const IT = "it|this|that|everything|this_one|it_all|all_this|things";
const WHOLE = "the|this|that|your whole|entire|same|full?";
const WORK = "council|debate|thing|question|analysis|verdict|review|panel|card|recommendation";
const SEATS = "the_panel|the_council|the_seats|the_models|them|everyone";
const AGAIN = "again|over|from_scratch|one_more_time|once_more|afresh|fresh";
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
  `^ repeat ${WHOLE} council|debate|analysis|run`,
  "^ it|this|that? needs rerunning|running_again|to_be_rerun",
  "^ this needs redoing|doing_again|to_be_redone",
  "^ time for a redo|rerun",
  `^ i|we|id|wed want|need|like ${IT} rerun|redone|run_again|done_again`,
  `^ scrap|bin|ditch|forget ${IT} and ${RERUN}|run|do|start|go ${IT}? ${AGAIN}`,
  "^ one_more|another run please",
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
  `^ can|could ${SEATS} ${RERUN}|reconsider|have_another_look|take_another_look ${IT}?`,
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
  "if|unless|once|when|after|maybe|perhaps|later|tomorrow*|tonight|yet|sometime|eventually|at_some_point|offline|lol",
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
  "tomorrow*|later|offline|in_person|next_week|myself|ourselves|together",
);

const OTHER = "another|new|fresh|second|2nd|separate|followup|follow_up|dedicated|focused|deeper";
const NEW_COUNCIL = `a|an|one? ${OTHER} council|panel`;
const WANT = "need|want|i_need|i_want|we_need|we_want|id_like|wed_like|i_would_like|we_would_like";
const START = "run|start|get|do|have|hold|convene|open|launch|spin_up|kick_off|set_up|fire_up|give";
const CALL = `${START}|${WANT}`;
const EXAMINE = "look_at_the|look_into|dig|drill|dive|zoom|go_deeper|examine|explore|focus|weigh";
const TO_POINT = `on|about|into|over|just|only|focus*|dedicated|please|pls|to_look|${EXAMINE}`;
/** A new council on one point. */
export const followUp = cue(
  `^ ${START} me|us? a|an|one? ${OTHER} council|debate`,
  `^ ${CALL} me|us? a|an|one? ${OTHER} council|panel|round|debate > to? ${TO_POINT}|look|review|stress*|check`,
  `^ ${CALL} me|us? a|an|one? ${OTHER} council|panel|round|debate $`,
  `^ can|could|let|ask ${NEW_COUNCIL} > to|just|please? ${EXAMINE}|whether|about`,
  `^ take|pick … and have|let|get|ask ${NEW_COUNCIL} to|really|just? ${EXAMINE}`,
  `^ ${CALL} a deep|deeper|closer dive|look … as|with|from ${NEW_COUNCIL}`,
  `^ a? ${OTHER} council|panel|round|debate just|only? on|about|for|to|into`,
  `^ ${CALL} a followup|follow_up|deep_dive|deepdive|deeper_dive > to? ${TO_POINT}|council|panel|round|debate`,
  `^ ${CALL} a followup|follow_up|deep_dive|deepdive|deeper_dive $`,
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
  "panel on the dashboard|slide|page|screen|roof|wall",
  "council|panel|round|debate is|was|would|wont|seems|sounds|meeting|tax|member*",
);
/** It asks for a council only together with `startOne`. */
export const ownCouncil = cue(
  "its_own|their_own|a_separate|a_dedicated council|round|panel|debate",
);
export const startOne = cue(`^ ${CALL} one|it|that`, "^ spin|kick|set one|it up|off");
