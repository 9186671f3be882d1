/** Which comments to read first. The patterns are English, and only order the review: they release and hide nothing. */

/** `abuse`: insults, threats, or remarks on looks or origin. `name`: someone other than the teacher may be identified. */
export type CommentFlag = 'abuse' | 'name';

const anyWord = (...patterns: string[]) => new RegExp(`\\b(?:${patterns.join('|')})(?![\\p{L}\\p{N}])`, 'iu');

const ABUSE = anyWord(
  String.raw`\w*f[u*]+c?k\w*|\w*sh[i*1]t(?:s|ty|head)?|b[i*]tch\w*|bastards?|ass(?:hole)?s?|arse(?:hole)?|cunts?|dick(?:head)?s?|pricks?|wank\w+|twats?|crap(?:py)?|damn\w*|wtf|\w\*{2,}\w*`,
  'idiot\\w*|moron\\w*|stupid\\w*|dumb\\w*|imbecile|retard\\w*|loser|jerk|clown|pathetic|worthless|incompetent|useless|disgusting|creep\\w*|psycho|senile|sucks?|hate[sd]?|slut|whore|witch|hag',
  'kill\\w*|die|(?:be|get) (?:fired|sacked|shot)|(?:fire|sack) (?:him|her|them)|go back to',
  'ugly|fat|sexy|hot|cute|gorgeous|attractive|smell[sy]|stinks?|pregnant|too old|accent|foreigner|immigrant|for a (?:woman|girl|man)',
  'racis[tm]|sexis[tm]|homophob\\w+|harass\\w*|drunk|gay|queer|fag\\w*|nigg\\w+|tranny',
);

const CONTACT = /[^\s@]@[^\s@]+\.\w|(?:\d[ -]?){7}|https?:\/\//;
const SELF_DESCRIPTION = anyWord("my name is|(?:as|i am|i['’]m|i was) the only|signed,?|student (?:id|number)");
/** A capitalised word that follows a title, a lower-case word, or a dash that signs the comment off. */
const PROPER_NOUN = /(?<=\b(?:Dr|Prof|Mrs?|Ms|TA)\.? |[\p{Ll},] |[-–—] ?(?=\S+(?: \S+)?$))\p{Lu}\p{Ll}+/gu;
const EVERYDAY = new Set(
  `dr prof professor mr mrs ms english french spanish german chinese latin monday tuesday wednesday thursday friday
  saturday sunday mondays tuesdays wednesdays thursdays fridays zoom teams canvas moodle blackboard python java excel
  powerpoint power google youtube`.split(/\s+/),
);

/**
 * `own` has the lower-case words of the teacher's own id and name. `isColleague` says whether a lower-case word is
 * in some teacher's id or name.
 */
export function flagsOf(text: string, own: ReadonlySet<string>, isColleague: (word: string) => boolean): CommentFlag[] {
  const isOther = (word: string) => !own.has(word) && !EVERYDAY.has(word);
  const isNamed =
    CONTACT.test(text) ||
    SELF_DESCRIPTION.test(text) ||
    (text.match(PROPER_NOUN) ?? []).some((word) => isOther(word.toLowerCase())) ||
    (text.match(/\p{Lu}[\p{L}\p{N}]+/gu) ?? []).some(
      (word) => isOther(word.toLowerCase()) && isColleague(word.toLowerCase()),
    );
  return [...(ABUSE.test(text) ? ['abuse' as const] : []), ...(isNamed ? ['name' as const] : [])];
}

/** The lower-case words of ids and names, as `flagsOf` takes them. */
export function nameWords(names: readonly string[]): Set<string> {
  return new Set(names.flatMap((name) => name.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? []));
}
