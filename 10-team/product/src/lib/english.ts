// English word lists: stop words, irregular forms that the stemmer misses, and months.

export const STOP_WORDS = `
  a about after again all also am an and any are as at be because been before being between both but
  by can could d did do does doing during each for from had has have having he her here hers herself
  him himself his how i if in into is it its itself just ll m me might more most must my myself no
  nor not of off on once only or other our ours out over own re s same shall she should so some such
  than that the their theirs them themselves then there these they this those through to too under
  until up us ve very was we were what when where which while who whom whose why will with would you
  your yours`;

const IRREGULAR = `
  become became, begin began begun, break broke broken, bring brought, build built, buy bought,
  catch caught, child children, choose chose chosen, come came, draw drew drawn, drink drank drunk,
  drive drove driven, eat ate eaten, fall fell fallen, feel felt, find found, fly flew flown,
  forget forgot forgotten, get got gotten, give gave given, go goes went gone, grow grew grown,
  hear heard, hold held, keep kept, know knew known, lose lost, make made, man men, meet met,
  pay paid, person people, ride rode ridden, run ran, say said, see saw seen, sell sold, send sent,
  sing sang sung, sleep slept, speak spoke spoken, spend spent, swim swam, take took taken,
  teach taught, tell told, think thought, wear wore worn, win won, woman women, write wrote written`;

export const PLAIN_FORMS: ReadonlyMap<string, string> = new Map(
  IRREGULAR.split(",").flatMap((group) => {
    const [plain = "", ...forms] = group.trim().split(" ");
    return forms.map((form) => [form, plain]);
  }),
);

export const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
