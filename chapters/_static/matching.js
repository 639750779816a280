// Find a query in the book's places, and rank them. Text is matched as one run of letters
// with its spaces taken out, so Japanese needs no splitting into words.
Book.matching = (() => {
  // What each kind of name is worth when it is just what was typed. Plain text earns 15 at most.
  const WORTH = {
    definition: 110,
    glossary: 90,
    theorem: 80,
    exercise: 50,
    title: 75,
    heading: 60,
    bold: 55,
    code: 45,
    link: 35,
  };
  // A letter with its accents, or a decimal point with its digit.
  const LETTER = /(?<=\d)\.\d|.[\p{M}ﾞﾟ]*/gsu;
  const SPOKEN = { λ: "lambda", μ: "mu", α: "alpha", "∑": "sum", "√": "sqrt" };
  const IN_A_WORD = /[a-z\d]/;
  const folded = new Map();

  function foldLetter(letter) {
    const bare = letter
      .normalize("NFKD")
      .replace(/[\u0300-\u0328]/g, "")
      .normalize("NFC")
      .toLowerCase()
      .replace(/(?!\/|\.\d)[\s\p{P}−^$`]/gu, "")
      .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
    folded.set(letter, SPOKEN[bare] ?? bare);
    return folded.get(letter);
  }

  // Drop case, width, accents, punctuation and the difference between the two kinds of kana.
  // Letter k of the result came from text.slice(from[k], to[k]).
  function fold(text) {
    const [from, to] = [[], []];
    let letters = "";
    for (const { 0: letter, index } of text.matchAll(LETTER)) {
      const bare = folded.get(letter) ?? foldLetter(letter);
      letters += bare;
      for (let k = 0; k < bare.length; k++) {
        from.push(index);
        to.push(index + letter.length);
      }
    }
    return { text, letters: letters.replace(/([iy])z/g, "$1s"), from, to }; // -ize is -ise
  }

  // May a word start or end before letter k? In Japanese it may anywhere.
  const isEdge = ({ letters, from, to }, k) =>
    to[k - 1] < from[k] ||
    !IN_A_WORD.test(letters[k - 1] ?? "") ||
    !IN_A_WORD.test(letters[k] ?? "");

  // Each match, with a fit that is best for whole words and worst for the middle of one.
  function matches(within, sought) {
    const found = [];
    const { length } = sought.letters;
    let start = length ? within.letters.indexOf(sought.letters) : -1;
    for (; start >= 0; start = within.letters.indexOf(sought.letters, start + 1)) {
      const [opens, closes] = [isEdge(within, start), isEdge(within, start + length)];
      // "crossentropy" is in "cross entropy", but "nat" is not in "in a tree".
      const straddles = sought.from.some(
        (_, k) => k && isEdge(within, start + k) && !isEdge(sought, k),
      );
      if (opens && closes) found.push({ start, end: start + length, fit: 1 });
      else if (!straddles && (opens || length > 3))
        found.push({ start, end: start + length, fit: opens ? 0.6 : 0.25 });
    }
    return found;
  }

  const fit = (within, sought) => Math.max(0, ...matches(within, sought).map((m) => m.fit));
  const fitOfAll = (texts, words) =>
    Math.min(...words.map((word) => Math.max(0, ...texts.map((text) => fit(text, word)))));

  function fitOfName(name, { phrase, words }) {
    const [short, long] = [name.letters, phrase.letters].sort((a, b) => a.length - b.length);
    if (short === long) return 1;
    if (short.length > 2 && long.slice(0, -1) === short) return 0.8; // most often a plural
    // The name with more around it, as in "what is entropy" and "エントロピーとは".
    const share = short.length / long.length;
    if (share > 0.4 && fit(phrase, name) === 1) return 0.9 * share ** 2;
    // Part of the name, or nearly all the words in it, as in "gini vs entropy".
    const held = words.reduce((sum, word) => sum + fit(name, word) * word.letters.length, 0);
    const part = held / phrase.letters.length;
    const isClose = part === 1 || (part > 0.8 && held > name.letters.length / 3);
    return Math.max(0.55 * fit(name, phrase), isClose ? 0.5 * part : 0);
  }

  function scoreOfPassage(passage, { phrase, words }) {
    return Math.max(12 * fit(passage, phrase), 6 * fitOfAll([passage], words));
  }

  // A place's score, and the passage to quote from it.
  function judge(place, query) {
    const scores = place.passages.map((passage) => scoreOfPassage(passage, query));
    const best = Math.max(0, ...scores);
    const named = place.names
      .map(({ name, kind, at }) => ({ kind, at, score: WORTH[kind] * fitOfName(name, query) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const scattered = 3 * fitOfAll([place.page, place.heading, ...place.passages], query.words);
    const often = Math.min(3, scores.filter((score) => score === best && score).length / 2);
    const score = (named[0]?.score ?? 0) + Math.max(best, scattered) + often;
    const defining = named.find(({ kind }) => ["bold", "code", "glossary"].includes(kind));
    const isStatement = ["definition", "theorem"].includes(named[0]?.kind);
    const hits = (passage) => query.words.filter((word) => fit(passage, word)).length;
    const ranks = best || !score ? scores : place.passages.map(hits);
    const at = isStatement ? 0 : (defining?.at ?? ranks.indexOf(Math.max(...ranks)));
    return { place, score, passage: place.passages[at] ?? fold("") };
  }

  // Where the query is in the original text, as [from, to] pairs in order.
  function marks(within, { phrase, words }) {
    const best = (sought) => {
      const top = fit(within, sought);
      return matches(within, sought).filter((match) => match.fit === top);
    };
    const found = fit(within, phrase) ? best(phrase) : words.flatMap(best);
    return found
      .map(({ start, end }) => [within.from[start], within.to[end - 1]])
      .sort((a, b) => a[0] - b[0]);
  }

  const places = Book.places.map(({ page, heading, address, passages, names }) => ({
    address,
    page: fold(page),
    heading: fold(heading),
    passages: passages.map(fold),
    names: names.map(([name, kind, at]) => ({ name: fold(name), kind, at })),
  }));

  // The best first, and equals in the book's order.
  function find(typed) {
    const words = typed.split(/\s+/).map(fold);
    const query = { phrase: fold(typed), words: words.filter((word) => word.letters) };
    if (!query.words.length) return [];
    const marked = (within) => ({ text: within.text, marks: marks(within, query) });
    return places
      .map((place) => judge(place, query))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ place, passage }) => ({
        address: place.address,
        page: place.page.text,
        heading: marked(place.heading),
        passage: marked(passage),
      }));
  }

  return { find };
})();
