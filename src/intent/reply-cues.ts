// The words that tell what a reply to a card is: English first, then German, Spanish and French.
import { cue } from "./cue.ts";

// Commands in other words

const FILE =
  "pdf|markdown|md|._md|._pdf|word_doc*|html|zip|adr|docx|file|download|downloadable|export|printable|datei|archivo|fichier";
export const exportIt = cue(
  "^ export|download|exportier*|exporta*|exporte*|descarga*|telecharge*",
  `^ i|we? get|have|need|want|send|give|gimme|make|generate|grab me|us? a|an|the? full? ${FILE}`,
  `^ can|could|may i get|have|grab a|an|the? ${FILE}`,
  `^ can_i|could_i|i|we? get|have|need|want|send|give|save|archive|dump|put|turn … as|to|into|in a|an? ${FILE}`,
  `^ a? ${FILE} version|copy|export? of|please|pls|bitte`,
  `^ as|als|en? ${FILE} $`,
  "^ can|could i download|export",
  `^ is|got there|you? a|an ${FILE} version|copy|export`,
  "^ send|give|get me|us a copy",
  "^ save|archive|put|turn it|this|that as|in|into a doc|document",
  "^ save|print it|this|that out? $",
  "^ can_i|i|we? send|give|get|need|want … full|whole transcript|record",
  "exportieren|herunterladen $",
  `^ kann|konnte ich … als ${FILE}`,
  `^ puedo|pasamelo|mandamelo|damelo|envoie*|je_peux … en|como ${FILE}`,
);

const SETTLED = "decide|decided|settle|settled|agree|agreed|conclude|concluded|land|landed";
const LOOK_UP = "find|search|look_up|pull_up|dig_up|dig_out|bring_up|remind_me|show_me";
const OUTCOME = "council*|decision*|verdict*|call|ruling|conclusion";
export const search = cue(
  `^ what|when|where|didnt|did|have|havent did|have|had? we already|ever? ${SETTLED} on|about|for|re?`,
  `^ ${LOOK_UP} … past|previous|earlier|old|older|prior|last … ${OUTCOME}|card* on|about|for|re?`,
  `^ ${LOOK_UP} what|whatever we ${SETTLED}|chose|picked on|about|for|re?`,
  `^ what was|were our last|previous|earlier|final? ${OUTCOME} on|about|for|re`,
  `^ have|had|did|didnt|havent we ever|already? make|made|take|taken|reach*|have|had|run|hold|held a|any ${OUTCOME} on|about|re`,
  `^ was|wasnt there ever|already? a ${OUTCOME} on|about|re`,
  `^ do we have a|an|any old|past|previous|earlier ${OUTCOME} on|about|re`,
  `^ what was|got|has_been ${SETTLED} on|about|for|re`,
  "^ has|have|did the_council|you|we ever cover*|discuss*|look*|consider* at|into?",
  "^ what|which|who|did|didnt|havent > … we already? pick*|choose|chose*|discuss*|look* … last_year|last_time|back_in|ago",
  "^ what did the last|previous|earlier council on|about",
  "^ what did we say about|on",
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
  "key|main points|idea|message",
  "^ in short|brief|a_few_words|a_sentence|one_sentence|one_line $",
  "^ tell me the answer $",
  "^ give_me|gimme? the? overview|one_line_version|headline*|highlights|oneliner|one_liner|condense only|it|this|please|pls? $",
  "long story short",
  "cut to the chase",
  "^ whats|what_is|what_was the final|overall? verdict|recommendation|conclusion $",
  "^ where did this|it|they land|end_up $",
  "^ brief|fill me in? $",
  "^ what did i miss $",
  "^ what did the_council|the_panel|they conclude|recommend $",
  "zusammenfass*|kurzfassung|kurzversion|fazit|fass*_das_kurz|kurz_gesagt",
  "fass* … zusammen",
  "resumen|resume|resumelo|resumeme*|resumir*|resumer|resumemoi|en_bref|en_gros|pocas_palabras|lessentiel",
  "^ a? quick|short|brief overview",
  "^ shorten it|this|that $",
  "^ shorter $",
);
/** A summary for someone, in some form or of one point is written to order. */
export const tailored = cue(
  "for|to our|my|a|an|legal|finance|sales|leadership|execs|customers|the_board|the_team",
  "for the",
  "of|on|about|summarize|summarise|recap just|only? the|what|why|each … skeptic*|risk*|dissent|cost*|disagree*|argument*|option*|seat*|said",
  "in|into|auf|en plain? english|french|german|spanish|portuguese|italian|dutch|polish|japanese|chinese|englisch|ingles|anglais",
  "email|table|slide|memo|tweet|fur_den|fur_die|para_el|para_la|para_los|pour_le|pour_la|pour_les",
  "^ why|how|who|where|which|does|did|is|in_the_summary",
  "the|your summary|recap says|said|is|was|misses|missed|left|has",
);

// Decisions

const GROUP =
  "we|weve|i|ive|team|board|leadership|management|exec*|founders|committee|partners|trustees|ceo|cto|cfo|coo|vp|director*|owners|everyone|boss|steering|slt";
const SO = "have|has|just|all|finally|already|officially|unanimously|now";
export const recordDecision = cue(
  "^ mark|log|record|close|save|note|put|file … as? decided|settled|done|final|resolved|closed|approved|the_decision|our_decision|a_decision",
  "^ log|record|note|save|write_down|put_down that we|weve|were|well|the_team|the_board",
  "^ log|record|note|save the|our|a|this final? decision|outcome",
  "^ lock it|this|that in",
  "make it|this|that official|final",
  "^ put|mark it|this|that down as",
  "^ log|record|minute that … approved|agreed|decided|chosen|cancelled",
  "entscheidung|beschluss … festhalten|eintragen",
  "^ registra*|anota*|enregistre*|note la|nuestra|notre decision",
);
export const changeDecision = cue(
  "^ undo|change|edit|update|amend|reverse|revert|cancel|delete|remove the|our|my|that decision $",
  "^ change|set|update|move|push|extend the|its owner|due_date|revisit_date",
  "^ make … the owner $",
);
/** It records whatever the rest of the message is. */
export const logIt = cue(
  "^ log|record|minute it|this|that",
  "^ log|record $",
  "^ you_can? close this|it out|off? $",
);
export const decision = cue(
  `${GROUP} ${SO}? ${SO}? went_the_other_way|decided|chose|chosen|picked|opted|approved|greenlit|greenlighted|signed_off|settled_on|landed_on|went_with|went_for|gone_with|gone_for|settled_it|ratified|okayed|ruled|made_the_call|took_a_vote|made_up_our`,
  `${GROUP} … and decided|chose|picked|opted|approved|went_for|went_with`,
  `we|weve|team|board|leadership|management|exec*|committee|partners|trustees|everyone ${SO}? agreed|voted`,
  "^ its|thats|it_is|this_is|all|consider_it? decided|settled|final|official|approved|locked_in|done_deal|signed_off|a_go|the_decision|our_decision|the_final_decision|our_final_decision then? $",
  "advice|recommendation|verdict is|was adopted|accepted|approved|rejected",
  "^ decided|settled|approved|greenlit|locked_in|locking_in|agreed in|at|on|to|today|yesterday",
  "^ the|our|my? final call|decision|answer|word",
  "^ the|our? decision|decisions|call is|was|has_been? made|taken|final|in|to",
  "^ decision|outcome|decision_time $",
  "^ decision is|from",
  "were|we_are officially|definitely|not? going_with|going_ahead|going_for|going_against|moving_forward|moving_ahead|proceeding|sticking_with|staying_with|pulling_the_plug|pulling_the_trigger",
  "^ going|moving ahead|forward with",
  "signed_off on|by",
  "^ we|weve|we_will|were accept*|adopt*|follow|following|reject*|overrul*|taking the|your card|cards|panel|panels|recommendation|advice|verdict",
  "^ we_will go_ahead|proceed|stick",
  "^ proceeding|sticking with",
  "were|we_are taking|doing|choosing|picking option|plan",
  "^ closing this|it out",
  "^ call made",
  "we|weve signed with|the",
  "got|gave|given|have us|it? the? go_ahead|goahead|green_light|signoff",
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
  "view|take|vote|stance|position|opinion|objection|dissent|disagreement|support|concern*|reservations|pick|preference|name|2c|2p|two_cents|2_cents";
export const forTheRecord = cue("for|on the? record", "^ ftr", "^ its recorded|noted|known $");
export const myView = cue(
  `^ add|record|log|note|register|put|change|update|count|mark … my own|personal? ${VIEW}`,
  `^ my own|personal|honest? ${VIEW}`,
  "^ note|record|log that? i|im",
  "^ speaking for|as",
  "like|want that|it|this noted|minuted|recorded|known|on_file",
  "furs|zu protokoll",
  "meine|meiner meinung|stimme|ansicht|einwand",
  "que conste",
  "mi opinion|voto|postura",
  "mon avis|vote|objection",
);
export const removeView = cue(
  `^ delete|remove|withdraw|retract|drop|scratch|strike|undo|ignore|forget|take_back|take_down my last|earlier? ${VIEW}`,
);
export const objectsNoMore = cue(
  "i|we withdraw|retract|drop|take_back my|our earlier? objection*|dissent|concern*|reservations",
  "my objection*|concern* is|are|has_been|have_been now? resolved|withdrawn|answered|addressed|gone",
  "i no_longer|dont|do_not object|oppose|disagree",
  "im|i_am not|no_longer against|opposed",
  "no objection* from me",
  "i have no objection*",
);
/** It is a request even when it ends in a question mark. */
export const countMe = cue("^ put|count|mark|log|record me down? as|for|in|out|against|with|on");
const VERY =
  "still|really|strongly|totally|fully|personally|respectfully|also|mostly|do|just|firmly|definitely|honestly|completely|very|much|all|dead|have_to|must|can|100|100_%|kinda|actually|so";
const ATTITUDE =
  "prefer*|inclined|oppos*|objection|my_support|concern*|worr*|doubt*|reservations|nervous|wary|uneasy|*comfortable|*convinced|*happy|live_with|sign_off|gone_with|gone_for|in_favo*|on_board";
/** These leave no doubt that the writer takes a side, and that it is their own. */
export const plainStance = cue(
  `^ i ${VERY}? ${VERY}? agree|disagree|object|dissent|oppose|concur|side_with|vote_for|vote_against`,
  `^ i ${VERY}? dont|cant|cannot|do_not agree|support $`,
  `^ im|i_am ${VERY}? ${VERY}? against|opposed|in_favo*`,
  `^ im|i_am ${VERY}? with the skeptic|pragmatist|visionary|referee|dissent|majority|minority`,
);
export const offTheRecord = cue(
  "off the record",
  "not for|on the record",
  `dont|do_not add|record|log|note|put|count my ${VIEW}`,
  "dont|do_not record|log|minute this|that|it",
  `keep my ${VIEW} private`,
);
export const stance = cue(
  `i|id|im|ill|i_am|i_would ${VERY}? ${VERY}? agree|disagree|object|dissent|oppose|support|prefer|favour|favor|endorse|concur|back|backing|side|siding|vote|voting|lean|leaning|rather|against|opposed|behind|second|abstain|get_behind`,
  `im|i_am ${VERY}? ${VERY}? with|for|team|pro|in_favour|in_favor|on_board|onboard|sold|convinced|unconvinced|fine_with|ok_with|happy_with|happy_to|uneasy|uncomfortable|worried|skeptical|sceptical|a_yes|a_no|on_the_fence`,
  `im|i_am ${VERY}? not convinced|sold|comfortable|happy|buying|ok|okay|on|keen|a_fan|in_favo*`,
  `i|we ${VERY}? dont|cant|cannot|wont|do_not agree|buy|back|like|love|see_this|see_it|endorse|get_behind|go_along`,
  `i ${VERY}? dont|cant|cannot|wont|do_not support`,
  `i ${VERY}? dont? think|believe|reckon|feel|feel_strongly we|the|that|this|it|its|thats|option|were|they|theyre|both|our|*ing|a|b|everyone|people|customers|like`,
  `^ id|i_would|i_wouldnt ${VERY}? be_happ*|say|sooner|go|pick|choose|keep|ship|wait|take|stay|stick|hold|drop|kill|do|buy|sell|hire|not|never|vote|start|leave|skip`,
  "i go|stick|stand with|for|by",
  "i like|love|hate … option|plan|approach|idea|proposal",
  "ive|i_have come round|around",
  "changed my mind",
  `i|im|id|ive|ill|my … ${ATTITUDE}`,
  `^ ${VERY}? ${VERY}? dont|not? agree|disagree|backing|supporting|siding|leaning|happy_with|on_board`,
  "too|overly risky|optimistic|pessimistic|cautious|conservative|aggressive|ambitious|expensive|hasty|timid|rosy",
  "a|the good|great|bad|terrible|right|wrong|sensible|smart|poor|better|best|safer idea|call|move|choice|plan|bet|approach",
  "underestimat*|overestimat*|underrat*|overrat*|overblown|overkill|shortsighted|not_worth|in_my_experience",
  "personally|imo|imho|in_my_view|in_my_opinion|if_you_ask_me|if_it_were_up_to_me|gets_my_vote|has_my_vote|my_gut|my_instinct|my_money*|convinced_me|all_the_way",
  "^ hard|strong|strongly|respectfully|totally|fully|completely? disagree|objection|unconvinced",
  "^ not convinced|sold|buying|a_fan|on_board",
  "^ agree|agreed|siding|fully_agree with",
  "^ hard|strong|big|firm|definite no|yes|pass",
  "^ strongly|firmly|dead|totally|fully|completely|all|100 agree|support|for",
  "^ were|strongly|firmly|dead|totally|fully|all|100? against|opposed|dissenting|voting|leaning|in_favour|in_favor|behind_this|on_board",
  "^ cant|cannot get_behind|support|agree|back",
  "^ option|plan … for me $",
  "^ + 1 to|for|on|from",
  "yes|no|1|thumbs_up|thumbs_down from me",
  "feels|seems|sounds|looks … wrong|right|off|risky|cautious|rushed|premature|mistake to me",
  "skeptic|builder|pragmatist|visionary|dissent is|has_it spot_on|right",
  "is|its|thats|be a|the bad|terrible|huge|big|right|wrong? mistake|call|move",
  "ich bin|ware … dafur|dagegen|fur|gegen",
  "ich stimme|finde|halte|ware|sehe_das|bevorzuge|widerspreche|wurde",
  "^ bin … dafur|dagegen",
  "estoy … a_favor|en_contra|de_acuerdo|con_el",
  "yo voto|prefiero|creo|apoyo|iria|opino",
  "^ voto|prefiero|me_opongo|no_me_convence|me_inclino",
  "suis … contre|pour|daccord|favorable|convaincu*",
  "je vote|prefere|pense|soutiens|moppose|penche|trouve",
  "^ pas daccord|convaincu*",
  `im|i_am ${VERY}? in|on … camp|side|minority`,
  "^ sign me up",
  "i really|personally dont want",
  "i have serious|real|big|some|strong? reservations|doubts|concerns",
  "^ para mi",
  "^ pour moi",
  "^ meiner ansicht|meinung",
  "^ we should|shouldnt",
);

export const lost = cue("i dont understand|follow|get");
/** A question without a question's shape. */
export const puzzled = cue(
  "confusing|confused|unclear|curious|wondering|no_idea|lost_me|to_know|checklist|explain*|clarif*|meant_by|mean_by",
  "^ dig|drill|look|tell|more|dismoi|dime|sag",
  "^ the reason*|explanation $",
  "over my head",
  "dont understand|follow",
  "^ im? not following|understanding|getting|clear",
  "i|id … hear|see|read|understand",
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
  "^ * *? *ed the|a|an|our|us|their|to|by|in|last",
  "^ * … been|twice|weekends|every|since|until|includes|excludes|mostly|usually|always|never",
  "^ i? learned|learnt|heard|found_out|realised|realized|gave|sent|told",
  "^ * *s in|on january|february|march|april|may|june|july|august|september|october|november|december|*days",
  "ist|sind|haben|hat|betragt|liegt|endet|lauft|kostet|wurde|wir|unser*|nicht|kein*",
  "es|son|esta|estan|somos|tenemos|tiene|termina|vence|cuesta|nuestr*|ya_no",
  "est|sont|sommes|avons|on_a|cest|nest|na|notre|nos|termine|coute|a_ete|pas",
  "^ the|those|these|that|their|my|nobody|he|she|they|der|die|das|el|la|los|las|le|les * * *",
);
